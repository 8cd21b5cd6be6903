#include "model/script/variables.h"

#include "model/script/worklist.h"

#include <set>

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
        if (lua_istable(lua_, -1)
                ? seen.insert(lua_topointer(lua_, -1)).second
                : lua_isfunction(lua_, -1) && name(isWord ? std::string(key.substr(0, 60)) : "function"))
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
            continue;
        }
        if (lua_iscfunction(lua_, owner))
            return "it keeps an iterator";
        for (int i = 1; const char* key = lua_getupvalue(lua_, owner, i); ++i) {
            if (key == std::string_view("_ENV") || !seen.insert(lua_upvalueid(lua_, owner, i)).second) {
                lua_pop(lua_, 1);
                continue;
            }
            const int count = ++localCounts[key];
            locals_[key + (count > 1 ? '#' + std::to_string(count) : "")] = {names_.at(lua_topointer(lua_, owner)), i};
            meet(key);
        }
    }
    std::string cause = excess();
    if (cause.empty())
        loaded_ = capture();
    return cause;
}

std::string Variables::excess() {
    uses_.clear();
    int values = 0;
    std::size_t bytes = 0;
    bool keepsNewFunction = false;
    bool hasOddKey = false;
    Worklist work(lua_);
    const auto meet = [&](int index) {
        const int type = lua_type(lua_, index);
        bytes += type == LUA_TSTRING ? lua_rawlen(lua_, index) : 0;
        keepsNewFunction |= type == LUA_TFUNCTION && !names_.contains(lua_topointer(lua_, index));
        hasOddKey |= index == -2 && type > LUA_TSTRING;
        if (index == -1 && type == LUA_TTABLE && ++uses_[lua_topointer(lua_, -1)] == 1)
            work.add();
    };
    lua_rawgeti(lua_, LUA_REGISTRYINDEX, globals_);
    work.add();
    for (const auto& [key, local] : locals_) {
        pushLocal(local);
        meet(-1);
        lua_pop(lua_, 1);
        ++values;
    }
    while (values <= kMaxValues && work.next()) {
        for (lua_pushnil(lua_); values <= kMaxValues && lua_next(lua_, -2); lua_pop(lua_, 1)) {
            meet(-2);
            meet(-1);
            ++values;
        }
    }
    return values > kMaxValues ? "it keeps more than 20,000 values from one step to the next"
           : bytes > kMaxBytes ? "it keeps more than 1 MB of text from one step to the next"
           : hasOddKey         ? "it keeps a table that has a table or a function for a key"
           : keepsNewFunction  ? "it keeps a function that was made in a handler; define it at the top level"
                               : std::string();
}

} // namespace topple::script
