#pragma once

#include "model/script/sandbox.h"

namespace topple::script {

/// Pushes a table of all that a script may use, and gives every part of it a name under which variables can hold it.
/// Of Lua's own library it has only what is bounded and the same in every process.
void pushLibrary(lua_State* lua, const Api& api, Variables& variables);

} // namespace topple::script
