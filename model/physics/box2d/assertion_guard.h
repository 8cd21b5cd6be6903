#pragma once

#include "model/core/text.h"

#include <functional>

class b2World; // NOLINT(readability-identifier-naming)

namespace topple {

/// Calls what steps the world, which may hold nothing that has a destructor.
/// Debian's Box2D has its assertions on, and no range of single values keeps every scene from them.
/// With glibc and in WebAssembly a failed one is returned as text, and the world may then only be destroyed; elsewhere
/// it ends the program.
std::string guardedStep(b2World& world, const std::function<void()>& step);

/// Ends the guarded step from one of its callbacks, as a failed assertion would.
[[noreturn]] void abandonGuardedStep();

} // namespace topple
