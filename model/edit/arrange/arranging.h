#pragma once

#include "model/edit/arrange/transforming.h"

namespace topple {

enum class Flip : std::uint8_t { LeftRight, UpDown };
enum class Alignment : std::uint8_t { Left, Center, Right, Top, Middle, Bottom };

/// Mirrors the items in place, about the middle of the bodies.
void mirror(Draft& draft, const Selected& items, Flip flip);

/// Lines the bodies up on that side or centre line of the rectangle around them all.
void align(Draft& draft, const std::set<BodyId>& bodies, Alignment alignment);

/// Gives each body the frame that is given within its old one. Its shapes, mass, joints and riders stay where they are.
void moveOrigins(Draft& draft, const std::map<BodyId, Pose>& frames);

/// Gives the first body the shapes, mass, outward joints and riders of the others, and removes them.
void mergeBodies(Draft& draft, const std::set<BodyId>& bodies);

} // namespace topple
