#pragma once

#include "model/script/values.h"

namespace topple::script {

/// Pushes the `string` that scripts get, given the index of Lua's own. Its functions give what Lua's give, but charge
/// for their work and show no address.
void pushStringLibrary(lua_State* lua, int stock);

} // namespace topple::script
