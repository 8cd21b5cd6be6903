#pragma once

#include "io/formats/base/format.h"
#include "io/formats/matter/matter_node.h"

namespace topple::matter {

/// A shape with the density that the file gives it, in Matter's units.
struct WeighedShape {
    Shape shape;
    double density = 0;
};

/// Of a part or a fixture: its own, or else that of its body.
double densityOf(const Node& part, const Node& body);

/// All of a body but its id. Empty, with a note, if it has no shape that can be simulated. Throws FileError.
std::optional<Body> readBody(const Node& node, Units units, const std::string& place, Report& report);

/// The same at the origin, from Matter's settings alone and shapes whose centre of mass is there.
std::optional<Body> readBodyWith(std::vector<WeighedShape> shapes, const Node& node, Units units,
                                 const std::string& place, Report& report);

/// The label, unless it is one that Matter.js gives by itself.
QString ownLabel(const Node& node);

} // namespace topple::matter
