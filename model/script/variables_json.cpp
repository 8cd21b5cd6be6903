#include "model/script/variables.h"

#include "model/core/bytes.h"
#include "model/script/worklist.h"

#include <array>
#include <charconv>

// The half of Variables that writes and reads them.

namespace topple::script {
namespace {

/// Deeper tables are listed apart, which keeps the file's nesting within its limit.
constexpr int kMaxNesting = 6;

/// Other strings are saved as hexadecimal digits.
bool isSavedAsText(std::string_view bytes) {
    return isUtf8(bytes) && bytes.find('\0') == std::string_view::npos && !bytes.starts_with("\uFEFF");
}

bool refersToListedTable(const JsonValue& value) {
    return value.compactText().find("\"$table\"") != std::string::npos;
}

JsonValue tagged(const std::string& tag, JsonValue value) {
    JsonObject object;
    object[tag] = std::move(value);
    return object;
}

} // namespace

class Variables::Writer {
public:
    explicit Writer(Variables& variables) : owner_(variables), lua_(variables.lua_), listed_(lua_) {}

    JsonObject write() {
        std::array<JsonObject, 2> parts;
        for (const auto& [key, value] : owner_.loaded_["globals"].members())
            parts[0][key] = {};
        owner_.forEach([&](const std::string& key, bool isLocal) { parts[isLocal][key] = valueOf(0); });
        JsonArray tables;
        while (const int number = listed_.next())
            tables.push_back(lua_istable(lua_, -1) ? tableOf(0) : closureOf(number));
        return {{"globals", parts[0]}, {"locals", parts[1]}, {"tables", tables}};
    }

private:
    /// Converts the value on top of the stack, which stays there.
    JsonValue valueOf(int nesting) {
        const void* address = lua_topointer(lua_, -1);
        switch (lua_type(lua_, -1)) {
        case LUA_TNIL: return {};
        case LUA_TBOOLEAN: return lua_toboolean(lua_, -1) != 0;
        case LUA_TNUMBER:
            return lua_isinteger(lua_, -1) ? JsonValue(lua_tointeger(lua_, -1)) : floatOf(lua_tonumber(lua_, -1));
        case LUA_TSTRING: {
            const std::string_view bytes = bytesAt(lua_, -1);
            return isSavedAsText(bytes) ? JsonValue(std::string(bytes)) : tagged("$bytes", toHex(bytes));
        }
        case LUA_TLIGHTUSERDATA: {
            const ItemRef item = *itemAt(lua_, -1);
            return tagged(std::string("$") + infoOf(item.kind).one, item.kind == ItemKind::Shape
                                                                        ? JsonValue(JsonArray{item.id, item.index})
                                                                        : JsonValue(item.id));
        }
        case LUA_TTABLE:
            return owner_.uses_.at(address) == 1 && nesting < kMaxNesting ? tableOf(nesting + 1)
                                                                          : tagged("$table", placeInList());
        default:
            return owner_.names_.contains(address) ? tagged("$function", owner_.names_.at(address))
                                                   : tagged("$closure", placeInList());
        }
    }

    int placeInList() {
        int& number = numbers_[lua_topointer(lua_, -1)];
        return number == 0 ? number = listed_.add() : number;
    }

    JsonValue tableOf(int nesting) {
        JsonValue contents = contentsOf(nesting);
        if (!lua_getmetatable(lua_, -1))
            return contents;
        JsonValue metatable = valueOf(nesting);
        lua_pop(lua_, 1);
        return tagged("$meta", JsonArray{std::move(contents), std::move(metatable)});
    }

    /// Each upvalue is a local of the top level, is shared with an earlier closure, or has its value here.
    JsonValue closureOf(int number) {
        JsonObject upvalues;
        for (int i = 1; const char* key = lua_getupvalue(lua_, -1, i); ++i, lua_pop(lua_, 1)) {
            const void* upvalue = lua_upvalueid(lua_, -2, i);
            if (key == std::string_view("_ENV"))
                continue;
            if (const auto local = owner_.localsByUpvalue_.find(upvalue); local != owner_.localsByUpvalue_.end())
                upvalues[key] = tagged("$local", local->second);
            else if (const auto [first, isNew] = holders_.try_emplace(upvalue, number); !isNew)
                upvalues[key] = tagged("$shared", first->second);
            else
                upvalues[key] = valueOf(0);
        }
        return JsonObject{{"$code", owner_.prototypes_->nameOf(lua_)}, {"upvalues", upvalues}};
    }

    /// JSON would lose the difference between 1.0 and 1, and has no infinity. A NaN's sign depends on the processor.
    static JsonValue floatOf(double number) {
        if (std::isfinite(number) && number != std::floor(number))
            return number;
        std::array<char, 32> text{};
        std::to_chars(text.data(), text.data() + text.size() - 1, std::isnan(number) ? std::abs(number) : number);
        return tagged("$float", text.data());
    }

    JsonValue contentsOf(int nesting) {
        const int table = lua_gettop(lua_);
        JsonArray list;
        JsonArray keys;
        std::vector<std::string> words;
        bool isList = true;
        for (int i = 1, count = pushSortedKeys(lua_, table); i <= count; ++i) {
            lua_rawgeti(lua_, table + 1, i);
            JsonValue key = valueOf(nesting);
            isList &= lua_isinteger(lua_, -1) && lua_tointeger(lua_, -1) == i;
            if (key.isString() && !key.text().starts_with('$'))
                words.push_back(key.text());
            keys.push_back(std::move(key));
            lua_rawget(lua_, table);
            list.push_back(valueOf(nesting));
            lua_pop(lua_, 1);
        }
        lua_settop(lua_, table);
        if (isList)
            return list;
        if (words.size() < list.size()) {
            for (std::size_t i = 0; i < list.size(); ++i)
                list[i] = JsonArray{std::move(keys[i]), std::move(list[i])};
            return tagged("$pairs", std::move(list));
        }
        JsonObject record;
        for (std::size_t i = 0; i < list.size(); ++i)
            record[words[i]] = std::move(list[i]);
        return record;
    }

    Variables& owner_;
    lua_State* lua_;
    Worklist listed_;
    std::unordered_map<const void*, int> numbers_;
    std::unordered_map<const void*, int> holders_; ///< For each upvalue, the first closure that has it.
};

void Variables::dropUnchanged(JsonObject& captured, bool (*mayGo)(const JsonValue&)) const {
    for (const char* part : {"globals", "locals"}) {
        JsonObject values = captured[part].members();
        for (const auto& [key, old] : loaded_[part].members()) {
            if (const auto found = values.find(key); found != values.end() && found->second == old && mayGo(old))
                values.erase(found);
        }
        captured[part] = std::move(values);
    }
}

JsonObject Variables::capture() {
    excess();
    JsonObject captured = Writer(*this).write();
    // Functions that are where the source puts them would only be clutter.
    dropUnchanged(captured, [](const JsonValue& value) { return value["$function"].isString(); });
    return captured;
}

JsonObject Variables::captureChanges() {
    JsonObject captured = capture();
    dropUnchanged(captured, [](const JsonValue& value) { return !refersToListedTable(value); });
    return captured;
}

class Variables::Reader {
public:
    explicit Reader(Variables& variables) : owner_(variables), lua_(variables.lua_), listed_(lua_gettop(lua_) + 1) {}

    void read(const JsonValue& captured) {
        lua_checkstack(lua_, kStackRoom);
        const JsonArray& tables = captured["tables"].elements();
        const int count = int(std::min<std::size_t>(tables.size(), kMaxValues));
        lua_newtable(lua_);
        lua_newtable(lua_);
        std::size_t closureBytes = 0;
        for (int i = 1; i <= count; ++i) {
            if (const JsonValue& code = tables[i - 1]["$code"]; code.isString() && closureBytes <= kMaxClosureBytes)
                closureBytes += owner_.prototypes_->pushClosure(lua_, code.text());
            else
                lua_newtable(lua_);
            lua_rawseti(lua_, listed_, i);
        }
        for (int i = 1; i <= count; ++i) {
            if (const int type = lua_rawgeti(lua_, listed_, i); type == LUA_TTABLE)
                fill(tables[i - 1], 0);
            else if (type == LUA_TFUNCTION)
                fillUpvalues(tables[i - 1]["upvalues"]);
            lua_pop(lua_, 1);
        }
        lua_rawgeti(lua_, LUA_REGISTRYINDEX, owner_.globals_);
        fillRecord(captured["globals"].members(), 0);
        const JsonObject& locals = captured["locals"].members();
        for (const auto& [key, local] : owner_.locals_) {
            if (const auto found = locals.find(key); found != locals.end()) {
                owner_.pushNamed(local.function);
                push(found->second, 0);
                lua_setupvalue(lua_, -2, local.upvalue);
                lua_pop(lua_, 1);
            }
        }
        setMetatables();
        lua_settop(lua_, listed_ - 1);
    }

private:
    /// This comes last, as only a metatable that is whole can be checked.
    void setMetatables() {
        for (lua_pushnil(lua_); lua_next(lua_, metatables_); lua_pop(lua_, 1)) {
            if (lua_istable(lua_, -1) && !dependsOnCollector(lua_, -1)) {
                lua_pushvalue(lua_, -1);
                lua_setmetatable(lua_, -3);
            }
        }
    }

    /// The number of the upvalue of that name, in the closure on top of the stack; 0 if it has none.
    int upvalueNamed(std::string_view name) {
        for (int i = 1; const char* key = lua_getupvalue(lua_, -1, i); ++i) {
            lua_pop(lua_, 1);
            if (key == name)
                return i;
        }
        return 0;
    }

    /// An upvalue that an edit of the source has added is taken for the local of its name.
    void fillUpvalues(const JsonValue& saved) {
        const int closure = lua_gettop(lua_);
        for (int i = 1; const char* key = lua_getupvalue(lua_, closure, i); ++i, lua_settop(lua_, closure)) {
            const JsonValue& value = saved[key];
            const auto local = owner_.locals_.find(saved.members().contains(key) ? value["$local"].text() : key);
            if (key == std::string_view("_ENV")) {
                owner_.pushGlobals(lua_);
                lua_setupvalue(lua_, closure, i);
            } else if (local != owner_.locals_.end()) {
                owner_.pushNamed(local->second.function);
                lua_upvaluejoin(lua_, closure, i, -1, local->second.upvalue);
            } else if (lua_rawgeti(lua_, listed_, value["$shared"].integer().value_or(0)) == LUA_TFUNCTION) {
                if (const int theirs = upvalueNamed(key))
                    lua_upvaluejoin(lua_, closure, i, -1, theirs);
            } else {
                push(value, 0);
                lua_setupvalue(lua_, closure, i);
            }
        }
    }

    void push(const JsonValue& value, int nesting) {
        const JsonObject& object = value.members();
        if (++values_ > 4 * kMaxValues || value.isNull()) {
            lua_pushnil(lua_);
        } else if (const auto flag = value.flag()) {
            lua_pushboolean(lua_, *flag);
        } else if (const auto integer = value.integer()) {
            lua_pushinteger(lua_, *integer);
        } else if (const auto number = value.number()) {
            lua_pushnumber(lua_, *number);
        } else if (value.isString()) {
            pushBytes(lua_, value.text());
        } else if (object.size() == 1 && object.begin()->first.starts_with('$') && !object.contains("$pairs") &&
                   !object.contains("$meta")) {
            pushTagged(object.begin()->first.substr(1), object.begin()->second);
        } else {
            lua_newtable(lua_);
            if (nesting < kMaxNesting)
                fill(value, nesting + 1);
        }
    }

    void pushTagged(const std::string& tag, const JsonValue& value) {
        const std::string& text = value.text();
        std::optional<ItemKind> kind;
        ItemTypes::forEach([&]<class Item>() { kind = tag == Traits<Item>::info.one ? kKindOf<Item> : kind; });
        if (double number = 0;
            tag == "float" && std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc()) {
            lua_pushnumber(lua_, number);
        } else if (tag == "bytes") {
            pushBytes(lua_, fromHex(text));
        } else if (tag == "table" || tag == "closure") {
            lua_rawgeti(lua_, listed_, value.integer().value_or(0));
        } else if (tag == "function") {
            owner_.pushNamed(text);
        } else if (kind) {
            const bool isShape = kind == ItemKind::Shape;
            pushItem(lua_, {*kind, std::uint32_t((isShape ? value.at(0) : value).integer().value_or(0)),
                            isShape ? std::uint32_t(value.at(1).integer().value_or(0)) : 0});
        } else {
            lua_pushnil(lua_);
        }
    }

    /// These two fill the table on top of the stack.
    void fillRecord(const JsonObject& record, int nesting) {
        for (const auto& [key, member] : record) {
            pushBytes(lua_, key);
            push(member, nesting);
            lua_rawset(lua_, -3);
        }
    }

    void fill(const JsonValue& table, int nesting) {
        const JsonValue& withMetatable = table["$meta"];
        if (withMetatable.isArray()) {
            lua_pushvalue(lua_, -1);
            push(withMetatable.at(1), nesting);
            lua_rawset(lua_, metatables_);
        }
        const JsonValue& contents = withMetatable.isArray() ? withMetatable.at(0) : table;
        for (lua_Integer place = 0; const JsonValue& element : contents.elements()) {
            push(element, nesting);
            lua_rawseti(lua_, -2, ++place);
        }
        if (!contents["$pairs"].isArray())
            return fillRecord(contents.members(), nesting);
        for (const JsonValue& pair : contents["$pairs"].elements()) {
            push(pair.at(0), nesting);
            const bool isKey =
                !lua_isnil(lua_, -1) && !(lua_type(lua_, -1) == LUA_TNUMBER && std::isnan(lua_tonumber(lua_, -1)));
            push(pair.at(1), nesting);
            isKey ? lua_rawset(lua_, -3) : lua_pop(lua_, 2);
        }
    }

    Variables& owner_;
    lua_State* lua_;
    int listed_;
    int metatables_ = listed_ + 1; ///< The index of a table that gives each table the metatable that it is to have.
    int values_ = 0;
};

void Variables::restore(const JsonValue& captured) {
    Reader(*this).read(captured);
}

} // namespace topple::script
