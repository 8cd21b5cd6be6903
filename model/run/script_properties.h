#pragma once

#include "model/run/script_api.h"

namespace topple {

/// Raises an error at a script's top level, which runs again whenever a moment is restored.
ScriptHost& hostOf(lua_State* lua);

/// Lua functions that take an item and the name of one of its fields, and for setting a value too. Of an item that has
/// left the run all but the id is nil, and setting does nothing.
int getProperty(lua_State* lua);
int setProperty(lua_State* lua);

/// An argument that must be a number no larger than the limit.
float numberAt(lua_State* lua, int index, float limit = kWorldLimit);

} // namespace topple
