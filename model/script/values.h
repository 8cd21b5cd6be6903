#pragma once

#include "model/scene/kinds.h"

#include <lauxlib.h>
#include <lua.h>

#include <bit>

// Lua is built as C++, so its errors unwind destructors.

namespace topple::script {

/// A script holds an item as light userdata, which is equal by value and needs no memory.
inline void pushItem(lua_State* lua, ItemRef item) {
    const std::uintptr_t bits = std::uintptr_t(item.kind) << 56 | std::uintptr_t(item.index & 0xFFFFFF) << 32 | item.id;
    lua_pushlightuserdata(lua, std::bit_cast<void*>(bits));
}

inline std::optional<ItemRef> itemAt(lua_State* lua, int index) {
    if (!lua_islightuserdata(lua, index))
        return std::nullopt;
    const auto bits = std::bit_cast<std::uintptr_t>(lua_touserdata(lua, index));
    return ItemRef(ItemKind(bits >> 56), std::uint32_t(bits), (bits >> 32) & 0xFFFFFF);
}

/// Of a string.
inline std::string_view bytesAt(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* bytes = lua_tolstring(lua, index, &size);
    return {bytes, size};
}

/// Of any value, without an address in it.
QString textAt(lua_State* lua, int index);
void pushText(lua_State* lua, const QString& text);

/// Pushes a list of the table's keys in an order that depends on nothing but them, and returns their number. It leaves
/// out tables and functions, which have none.
int pushSortedKeys(lua_State* lua, int table);

/// Raises an error in the running script.
[[noreturn]] void fail(lua_State* lua, const QString& message);

} // namespace topple::script
