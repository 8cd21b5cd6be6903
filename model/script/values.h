#pragma once

#include "model/scene/items/kinds.h"

#include <lauxlib.h>
#include <lua.h>

// Lua is built as C++, so its errors unwind destructors.

namespace topple::script {

/// A script holds an item as light userdata, which is equal by value and needs no memory.
void pushItem(lua_State* lua, ItemRef item);
std::optional<ItemRef> itemAt(lua_State* lua, int index);

/// The bytes of the string at that index.
inline std::string_view bytesAt(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* bytes = lua_tolstring(lua, index, &size);
    return {bytes, size};
}

inline void pushBytes(lua_State* lua, std::string_view bytes) {
    lua_pushlstring(lua, bytes.data(), bytes.size());
}

/// As the shortest decimal that reads as this float, so that it equals the number that was typed. Rounding that to a
/// float gives the same one again.
void pushFloat(lua_State* lua, float number);
/// For a number that a run has computed. Only one that has at most four digits is taken for a typed one. The others
/// keep their exact value, on which the runs of saved scenes depend.
void pushComputedFloat(lua_State* lua, float number);

/// Spells any value, without an address.
std::string textAt(lua_State* lua, int index);

/// Pushes what `tostring` gives. A table's `__tostring` is called, so a script must be running.
void pushAsText(lua_State* lua, int index);
/// The same as valid UTF-8, with nothing left on the stack.
std::string shownTextAt(lua_State* lua, int index);

/// Keys sort by type, number and text. The text lives as long as the key does.
using KeyOrder = std::tuple<int, long double, std::string_view>;
KeyOrder keyOrderAt(lua_State* lua, int index);

/// Pushes a list of the table's keys in an order that depends on nothing but them, and returns their number. It leaves
/// out tables and functions, which have none.
int pushSortedKeys(lua_State* lua, int table);

/// What `#` gives for a table: a border, as in Lua, but one that depends on nothing but the table's contents.
lua_Integer listLength(lua_State* lua, int table);

/// Whether the metatable has `__gc` or `__mode`, whose effects come when memory happens to be collected.
bool dependsOnCollector(lua_State* lua, int metatable);

/// Copies these members of the table at `stock` into the table on top of the stack.
void keepStock(lua_State* lua, int stock, std::initializer_list<const char*> names);
/// Puts the functions into the table on top of the stack. Each can callStock() its namesake in the table at `stock`.
void replaceStock(lua_State* lua, int stock, std::initializer_list<luaL_Reg> functions);
inline int callStock(lua_State* lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/// Raises an error in the running script.
[[noreturn]] void fail(lua_State* lua, const std::string& message);

} // namespace topple::script
