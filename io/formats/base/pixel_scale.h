#pragma once

namespace topple {

/// The scale of formats that measure in pixels, unless the user gives another.
inline constexpr double kDefaultPixelsPerMetre = 100;

} // namespace topple
