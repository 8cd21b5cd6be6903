#pragma once

#include "model/script/values.h"

#include <span>

namespace topple::script {

// A script's timers are a table among its globals, under a name that it cannot spell. So they are saved, rewound and
// counted like any variable.

inline constexpr const char* kTimersName = "(timers)";

/// `after`, `every` and `cancel`.
std::span<const luaL_Reg> timerFunctions();

/// A Lua function that calls the timers which are due, the earliest first.
int callDueTimers(lua_State* lua);

/// Brings every timer nearer to its time.
void countDownTimers(lua_State* lua, double seconds);
bool hasTimers(lua_State* lua);

} // namespace topple::script
