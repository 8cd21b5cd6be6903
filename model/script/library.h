#pragma once

#include "model/script/sandbox.h"

namespace topple::script {

/// Pushes a table of all that a script may use, and gives every part of it a name under which variables can hold it.
/// Of Lua's own library it has only what is bounded and the same in every process.
void pushLibrary(lua_State* lua, const Api& api, Variables& variables);

/// Adds `pairs`, `pcall` and the like to the table on top of the stack, given the index of Lua's own.
void addBaseLibrary(lua_State* lua, int stock);
/// Drops the keys that `next` has sorted, so that no step depends on what an earlier one left there.
void forgetTraversals(lua_State* lua);

/// Pushes the `string` that scripts get, given the index of Lua's own. Its functions give what Lua's give, but charge
/// for their work and show no address.
void pushStringLibrary(lua_State* lua, int stock);

/// Pushes the `table` that scripts get, given the index of Lua's own. Its functions give what Lua's give, but charge
/// for their work and measure a list by listLength().
void pushTableLibrary(lua_State* lua, int stock);

} // namespace topple::script
