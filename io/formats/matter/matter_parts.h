#pragma once

#include "io/formats/base/format.h"
#include "io/formats/matter/matter_units.h"
#include "model/scene/items/body.h"

namespace topple::matter {

/// A body as Matter.js can hold it: convex parts around a position that is their centre.
struct Parts {
    std::vector<Shape> shapes; ///< Circles, boxes and convex polygons, in the body's frame.
    Vec2 center;               ///< Matter's position, in the body's frame.
    float angle = 0;           ///< Matter's angle less the body's.
    double area = 0;           ///< In square pixels, as Matter.js measures it.
};

/// The circles, boxes and convex polygons for one of the body's shapes, as geometry only.
std::vector<Shape> convexShapes(const Body& body, const Shape& shape, Units units, Report& report);

Parts partsOf(const Body& body, Units units, Report& report);

/// Matter.js has no lines, and a fast body passes through what is thin. So a chain becomes rectangles that keep its
/// surface and reach up to a metre behind it. One that has no back becomes rectangles of the least thickness.
std::vector<Shape> chainAsBoxes(const Shape& chain, const Body& body, float leastThickness);

} // namespace topple::matter
