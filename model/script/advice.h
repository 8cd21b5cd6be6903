#pragma once

#include <string>

namespace topple::script {

/// Adds what to use instead to a message about a name that stock Lua has and the sandbox lacks.
std::string withAdvice(std::string message);

} // namespace topple::script
