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

int pushSortedKeys(lua_State* lua, int table) {
    table = lua_absindex(lua, table);
    // Type, number and text order them; the last is their place among the unsorted.
    std::vector<std::tuple<int, long double, std::string_view, int>> keys;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_pop(lua, 1);
        const int type = lua_type(lua, -1);
        if (type > LUA_TSTRING)
            continue;
        const long double number = lua_isinteger(lua, -1)       ? static_cast<long double>(lua_tointeger(lua, -1))
                                   : type == LUA_TNUMBER        ? static_cast<long double>(lua_tonumber(lua, -1))
                                   : type == LUA_TLIGHTUSERDATA ? static_cast<long double>(rankOf(*itemAt(lua, -1)))
                                                                : lua_toboolean(lua, -1);
        keys.emplace_back(type, number, type == LUA_TSTRING ? bytesAt(lua, -1) : "", int(keys.size()) + 1);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, std::ssize(keys));
    }
    std::ranges::sort(keys);
    lua_createtable(lua, int(keys.size()), 0);
    for (lua_Integer place = 0; const auto& key : keys) {
        lua_rawgeti(lua, -2, std::get<3>(key));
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
