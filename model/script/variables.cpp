#include "model/script/variables.h"

#include "model/script/timers.h"
#include "model/script/worklist.h"

#include <set>
#include <unordered_set>

namespace topple::script {

Variables::Variables(lua_State* lua, int globals)
    : lua_(lua), globals_(globals), named_((lua_newtable(lua), luaL_ref(lua, LUA_REGISTRYINDEX))) {}

bool Variables::name(const std::string& wanted) {
    const auto [entry, isNew] = names_.emplace(lua_topointer(lua_, -1), wanted);
    if (!isNew)
        return false;
    if (const int count = ++nameCounts_[wanted]; count > 1)
        entry->second += '#' + std::to_string(count);
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, named_);
    lua_pushvalue(lua_, -2);
    lua_setfield(lua_, -2, entry->second.c_str());
    lua_pop(lua_, 1);
    return true;
}

void Variables::pushNamed(const std::string& name) {
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, named_);
    lua_getfield(lua_, -1, name.c_str());
    lua_remove(lua_, -2);
}

void Variables::pushLocal(const Local& local) {
    pushNamed(local.function);
    lua_getupvalue(lua_, -1, local.upvalue);
    lua_remove(lua_, -2);
}

std::string Variables::noteLoaded() {
    std::set<const void*> seen;
    std::map<std::string, int> localCounts;
    Worklist work(lua_);
    const auto meet = [&](std::string_view key) {
        const bool isWord =
            !key.empty() && std::ranges::all_of(key, [](char c) { return c > '#' && c < 127 && c != '.'; });
        if (lua_istable(lua_, -1) ? seen.insert(lua_topointer(lua_, -1)).second
                                  : lua_isfunction(lua_, -1) && !lua_iscfunction(lua_, -1) &&
                                        name(isWord ? std::string(key.substr(0, 60)) : "function"))
            work.add();
        lua_pop(lua_, 1);
    };
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, globals_);
    meet({});
    while (work.next()) {
        const int owner = lua_gettop(lua_);
        if (lua_istable(lua_, owner)) {
            for (int i = 1, count = pushSortedKeys(lua_, owner); i <= count; ++i) {
                const std::string_view key = lua_rawgeti(lua_, owner + 1, i) == LUA_TSTRING ? bytesAt(lua_, -1) : "";
                lua_rawget(lua_, owner);
                meet(key);
            }
            if (lua_getmetatable(lua_, owner))
                meet({});
            continue;
        }
        for (int i = 1; const char* key = lua_getupvalue(lua_, owner, i); ++i) {
            if (key == std::string_view("_ENV") || !seen.insert(lua_upvalueid(lua_, owner, i)).second) {
                lua_pop(lua_, 1);
                continue;
            }
            const int count = ++localCounts[key];
            const std::string unique = key + (count > 1 ? '#' + std::to_string(count) : "");
            locals_[unique] = {names_.at(lua_topointer(lua_, owner)), i};
            localsByUpvalue_[lua_upvalueid(lua_, owner, i)] = unique;
            meet(key);
        }
    }
    std::string cause = excess();
    if (cause.empty())
        loaded_ = capture();
    return cause;
}

void Variables::forEach(const std::function<void(const std::string&, bool)>& visit) {
    pushGlobals(lua_);
    const int globals = lua_gettop(lua_);
    for (int i = 1, count = pushSortedKeys(lua_, globals); i <= count; ++i) {
        lua_rawgeti(lua_, globals + 1, i);
        const std::string key(bytesAt(lua_, -1));
        lua_rawget(lua_, globals);
        visit(key, false);
        lua_settop(lua_, globals + 1);
    }
    for (const auto& [key, local] : locals_) {
        lua_settop(lua_, globals - 1);
        pushLocal(local);
        visit(key, true);
    }
    lua_settop(lua_, globals - 1);
}

/// Counts what the variables reach, and finds what cannot be kept.
class Variables::Census {
public:
    explicit Census(Variables& variables) : owner_(variables), lua_(variables.lua_) { owner_.uses_.clear(); }

    /// Counts the value on top of the stack and all that it reaches.
    void add() {
        if (lua_type(lua_, -1) < LUA_TTABLE)
            return count(-1);
        const int value = lua_gettop(lua_);
        Worklist work(lua_);
        lua_pushvalue(lua_, value);
        meet(work);
        while (values <= kMaxValues && work.next())
            lua_istable(lua_, -1) ? meetMembers(work) : meetUpvalues(work);
    }

    const char* cause() const {
        return values > kMaxValues                ? "it keeps more than 20,000 values from one step to the next"
               : bytes_ > kMaxBytes               ? "it keeps more than 1 MB of text from one step to the next"
               : closureBytes_ > kMaxClosureBytes ? "it keeps more than 8 MB of functions from one step to the next"
                                                  : oddity_;
    }

    int values = 0;

private:
    void count(int index) {
        bytes_ += lua_type(lua_, index) == LUA_TSTRING ? lua_rawlen(lua_, index) : 0;
        values += index == -1 ? 1 : 0;
    }

    void meet(Worklist& work) {
        count(-1);
        const void* address = lua_topointer(lua_, -1);
        const bool isNewFunction = lua_isfunction(lua_, -1) && !owner_.names_.contains(address);
        if (isNewFunction && lua_iscfunction(lua_, -1))
            oddity_ = "it keeps an iterator from one step to the next";
        else if ((isNewFunction || lua_istable(lua_, -1)) && ++owner_.uses_[address] == 1)
            work.add();
    }

    void meetMembers(Worklist& work) {
        for (lua_pushnil(lua_); values <= kMaxValues + 1 && lua_next(lua_, -2); lua_pop(lua_, 1)) {
            if (lua_type(lua_, -2) > LUA_TSTRING)
                oddity_ = "it keeps a table that has a table or a function for a key";
            count(-2);
            meet(work);
        }
        if (values > kMaxValues || !lua_getmetatable(lua_, -1))
            return;
        if (dependsOnCollector(lua_, -1))
            oddity_ = "it keeps a metatable that has __gc or __mode";
        meet(work);
    }

    void meetUpvalues(Worklist& work) {
        lua_Debug place;
        lua_pushvalue(lua_, -1);
        lua_getinfo(lua_, ">S", &place);
        closureBytes_ += owner_.prototypes_->sizeOnLine(place.linedefined);
        for (int i = 1; const char* key = lua_getupvalue(lua_, -1, i); ++i, lua_pop(lua_, 1)) {
            const void* upvalue = lua_upvalueid(lua_, -2, i);
            if (key != std::string_view("_ENV") && !owner_.localsByUpvalue_.contains(upvalue) &&
                upvalues_.insert(upvalue).second)
                meet(work);
        }
    }

    Variables& owner_;
    lua_State* lua_;
    std::size_t bytes_ = 0;
    std::size_t closureBytes_ = 0;
    const char* oddity_ = nullptr;
    std::unordered_set<const void*> upvalues_;
};

std::string Variables::excess() {
    Census all(*this);
    all.values = -1; // The table of globals is no value of the script's.
    pushGlobals(lua_);
    all.add();
    for (const auto& [key, local] : locals_) {
        lua_pop(lua_, 1);
        pushLocal(local);
        all.add();
    }
    lua_pop(lua_, 1);
    if (!all.cause())
        return {};
    // A second count goes by name. The variable to blame is the largest, or the one that brings the fault.
    Census byName(*this);
    std::string culprit;
    int most = 0;
    forEach([&](const std::string& key, bool) {
        if (byName.cause())
            return;
        const int before = byName.values;
        byName.add();
        if (byName.values - before > most || (byName.cause() && byName.values <= kMaxValues)) {
            most = byName.values - before;
            culprit = key.substr(0, key.find('#'));
        }
    });
    return fmt::format("{}; see {}", byName.cause() ? byName.cause() : all.cause(),
                       culprit == kTimersName ? "its timers" : "the variable '" + firstCharacters(culprit, 40) + "'");
}

void Variables::renewFunctions() {
    const int fresh = lua_gettop(lua_);
    // A function's name is the key that it was first found under, and a number that any edit may shift.
    const auto stemAt = [this](int index) {
        const auto found = names_.find(lua_topointer(lua_, index));
        return found == names_.end() ? std::string() : found->second.substr(0, found->second.find('#'));
    };
    for (lua_pushnil(lua_); lua_next(lua_, fresh); lua_settop(lua_, fresh + 1)) {
        lua_pushvalue(lua_, -2);
        lua_rawget(lua_, fresh - 1);
        if (lua_isfunction(lua_, -2) && (lua_isnil(lua_, -1) || stemAt(-1) == stemAt(-2))) {
            lua_copy(lua_, -3, -1);
            lua_insert(lua_, -2);
            lua_rawset(lua_, fresh - 1);
        }
    }
}

void Variables::restoreAfterEdit(const JsonValue& captured) {
    lua_newtable(lua_);
    const int fresh = lua_gettop(lua_);
    forEach(
        [&](const std::string& key, bool isLocal) { lua_setfield(lua_, fresh, (isLocal ? ' ' + key : key).c_str()); });
    restore(captured);
    forEach([&](const std::string& key, bool isLocal) {
        if (lua_istable(lua_, -1) && lua_getfield(lua_, fresh, (isLocal ? ' ' + key : key).c_str()) == LUA_TTABLE)
            renewFunctions();
    });
    lua_pop(lua_, 1);
}

} // namespace topple::script
