#pragma once

#include "model/scene/items/body.h"

namespace topple::matter {

/// Matter.js has no lines, and a fast body passes through what is thin. So a chain becomes rectangles that keep its
/// surface and reach up to a metre behind it. One that has no back becomes rectangles of the least thickness.
std::vector<Shape> chainAsBoxes(const Shape& chain, const Body& body, float leastThickness);

} // namespace topple::matter
