#pragma once

#include "model/run/script_api.h"

namespace topple {

/// What a change of a property costs, in instructions.
inline constexpr std::int64_t kCostOfChange = 200;

/// Raises an error at a script's top level, which runs again whenever a moment is restored.
ScriptHost& hostOf(lua_State* lua);

/// Lua functions that take an item and the name of one of its fields, and for setting a value too. Of an item that has
/// left the run all but the id is nil, except in onSeparate, and setting does nothing. A custom property hides whatever
/// else has its name.
int getProperty(lua_State* lua);
int setProperty(lua_State* lua);
/// Returns nothing unless the item has a custom property of that name.
int getCustomProperty(lua_State* lua);

/// An argument that must be a number no larger than the limit.
float numberAt(lua_State* lua, int index, float limit = kWorldLimit);

} // namespace topple
