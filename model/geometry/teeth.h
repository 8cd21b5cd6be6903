#pragma once

#include "model/geometry/vec2.h"

#include <optional>

namespace topple {

// Involute teeth with a pressure angle of 20°. The module is a gear's pitch diameter over its number of teeth, and
// teeth mesh if they have the same.

inline constexpr int kFewestTeeth = 8;
inline constexpr int kMostTeeth = 200;
/// The tips of smaller teeth would be too narrow to simulate.
inline constexpr float kLeastModule = 0.015F;

/// A spur gear about the origin.
struct GearTeeth {
    int count = kFewestTeeth;
    float module = 0.1F;
    float phase = 0; ///< The direction of one tooth.

    float pitchRadius() const { return module * float(count) / 2; }
    Points outline() const;
    /// Empty if the outline is not that of a gear.
    static std::optional<GearTeeth> of(const Points& outline);
};

/// A rack whose pitch line is the x axis, with its middle at the origin and its teeth upwards.
struct RackTeeth {
    int count = 1;
    float module = 0.1F;

    float pitch() const { return kPi * module; }
    /// How many pitches that x is from the first tooth.
    float teethTo(float x) const { return x / pitch() + float(count - 1) / 2; }
    Points outline() const;
    /// Empty if the outline is not that of a rack.
    static std::optional<RackTeeth> of(const Points& outline);
};

} // namespace topple
