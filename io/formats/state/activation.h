#pragma once

#include <cstdint>

namespace topple {

/// Bullet's activation states.
enum class Activation : std::uint8_t { Active = 1, Sleeping, WantsSleep, NeverSleeps, Frozen };

} // namespace topple
