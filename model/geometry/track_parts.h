#pragma once

#include "model/geometry/vec2.h"

#include <span>
#include <string>
#include <variant>

namespace topple {

/// A line of straight parts and arcs.
struct TrackParts {
    /// A straight part has no turn, and a corner has no size.
    struct Part {
        double size = 0; ///< A straight part's length, or an arc's radius.
        double turn = 0; ///< Radians, counter-clockwise.
    };

    double slope = 0; ///< The direction in which it begins.
    std::vector<Part> parts;
};

/// An arc becomes equal sides, so gentle that the solver takes them for that very arc.
Points pointsOf(const TrackParts& track, Vec2 start);
/// Finds the parts again in any line.
TrackParts trackThrough(std::span<const Vec2> line);

/// Gives a line for each part, such as "slope -30°", "straight 2 m" and "arc 1 m 360°".
std::string textOf(const TrackParts& track);
/// Returns the track, or what is wrong with the text.
std::variant<TrackParts, std::string> parseTrack(std::string_view text);

} // namespace topple
