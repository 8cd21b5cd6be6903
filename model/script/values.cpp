#include "model/script/values.h"

#include "model/core/text.h"
#include "model/script/sandbox.h"

#include <array>
#include <bit>
#include <charconv>
#include <cstdlib>

namespace topple::script {

namespace {

/// The float's decimal form, as to_chars gives it for that format, if it reads as the same float; else the float.
double decimalOf(float number, auto... format) {
    std::array<char, 32> text{};
    double decimal = number;
    std::from_chars(text.data(), std::to_chars(text.data(), text.data() + text.size(), number, format...).ptr, decimal);
    return float(decimal) == number ? decimal : number;
}

/// Items sort by kind, then by a shape's index, then by id.
std::uint64_t rankOf(ItemRef item) {
    return std::uint64_t(item.kind) << 56 | std::uint64_t(item.index) << 32 | item.id;
}

} // namespace

void pushItem(lua_State* lua, ItemRef item) {
    item.index &= kMaxId;
    lua_pushlightuserdata(lua, std::bit_cast<void*>(std::uintptr_t(Sandbox::of(lua).handles.handleOf(item))));
}

std::optional<ItemRef> itemAt(lua_State* lua, int index) {
    if (!lua_islightuserdata(lua, index))
        return std::nullopt;
    return Sandbox::of(lua).handles.itemOf(std::uint32_t(std::bit_cast<std::uintptr_t>(lua_touserdata(lua, index))));
}

void pushFloat(lua_State* lua, float number) {
    lua_pushnumber(lua, decimalOf(number));
}

void pushComputedFloat(lua_State* lua, float number) {
    lua_pushnumber(lua, decimalOf(number, std::chars_format::general, 4));
}

std::string textAt(lua_State* lua, int index) {
    if (const auto item = itemAt(lua, index))
        return infoOf(item->kind).one +
               (item->kind == ItemKind::World ? std::string() : ' ' + std::to_string(item->id));
    const int type = lua_type(lua, index);
    if (type != LUA_TSTRING && type != LUA_TNUMBER && type != LUA_TBOOLEAN)
        return lua_typename(lua, type);
    luaL_tolstring(lua, index, nullptr);
    std::string text = validUtf8(bytesAt(lua, -1));
    lua_pop(lua, 1);
    return text;
}

void pushAsText(lua_State* lua, int index) {
    if (lua_type(lua, index) == LUA_TSTRING)
        lua_pushvalue(lua, index);
    else if (!lua_istable(lua, index) || !luaL_callmeta(lua, index, "__tostring"))
        pushBytes(lua, textAt(lua, index));
    else if (!lua_tostring(lua, -1))
        fail(lua, "'__tostring' must return a string");
}

std::string shownTextAt(lua_State* lua, int index) {
    pushAsText(lua, index);
    std::string text = validUtf8(bytesAt(lua, -1));
    lua_pop(lua, 1);
    return text;
}

KeyOrder keyOrderAt(lua_State* lua, int index) {
    const int type = lua_type(lua, index);
    const long double number = lua_isinteger(lua, index)    ? static_cast<long double>(lua_tointeger(lua, index))
                               : type == LUA_TNUMBER        ? static_cast<long double>(lua_tonumber(lua, index))
                               : type == LUA_TLIGHTUSERDATA ? static_cast<long double>(rankOf(*itemAt(lua, index)))
                                                            : lua_toboolean(lua, index);
    return {type, number, type == LUA_TSTRING ? bytesAt(lua, index) : ""};
}

int pushSortedKeys(lua_State* lua, int table) {
    table = lua_absindex(lua, table);
    std::vector<std::pair<KeyOrder, int>> keys; // Each has its place among the unsorted.
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_pop(lua, 1);
        if (lua_type(lua, -1) > LUA_TSTRING)
            continue;
        keys.emplace_back(keyOrderAt(lua, -1), int(keys.size()) + 1);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, std::ssize(keys));
    }
    std::ranges::sort(keys);
    lua_createtable(lua, int(keys.size()), 0);
    for (lua_Integer place = 0; const auto& key : keys) {
        lua_rawgeti(lua, -2, key.second);
        lua_rawseti(lua, -2, ++place);
    }
    lua_remove(lua, -2);
    return int(keys.size());
}

lua_Integer listLength(lua_State* lua, int table) {
    const auto has = [lua, table](lua_Integer index) {
        const bool found = lua_rawgeti(lua, table, index) != LUA_TNIL;
        lua_pop(lua, 1);
        return found;
    };
    lua_Integer held = 0;
    lua_Integer missing = 1;
    while (missing < lua_Integer{1} << 40 && has(missing))
        held = std::exchange(missing, 2 * missing);
    while (missing - held > 1) {
        const lua_Integer middle = (held + missing) / 2;
        (has(middle) ? held : missing) = middle;
    }
    return held;
}

bool dependsOnCollector(lua_State* lua, int metatable) {
    metatable = lua_absindex(lua, metatable);
    return std::ranges::any_of(std::array{"__gc", "__mode"}, [&](const char* key) {
        lua_pushstring(lua, key);
        const bool isSet = lua_rawget(lua, metatable) != LUA_TNIL;
        lua_pop(lua, 1);
        return isSet;
    });
}

void keepStock(lua_State* lua, int stock, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        lua_getfield(lua, stock, name);
        lua_setfield(lua, -2, name);
    }
}

void replaceStock(lua_State* lua, int stock, std::initializer_list<luaL_Reg> functions) {
    for (const auto& [name, function] : functions) {
        lua_getfield(lua, stock, name);
        lua_pushcclosure(lua, function, 1);
        lua_setfield(lua, -2, name);
    }
}

void fail(lua_State* lua, const std::string& message) {
    pushBytes(lua, firstCharacters(message, 300));
    lua_error(lua);
    std::abort(); // lua_error() does not return.
}

} // namespace topple::script
