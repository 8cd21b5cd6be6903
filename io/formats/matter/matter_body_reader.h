#pragma once

#include "io/formats/matter/matter_node.h"

namespace topple::matter {

/// A shape with the density that the file gives it, in Matter's units.
struct WeighedShape {
    Shape shape;
    double density = 0;
};

/// Returns the density of a part or a fixture, or else that of its body.
double densityOf(const Node& part, const Node& body);

/// Reads all of a body but its id. Returns nothing, with a note, if it has no shape that can be simulated. Throws
/// FileError.
std::optional<Body> readBody(const Node& node, Units units, const std::string& place, Report& report);

/// Makes a body at the origin, from Matter's settings and from shapes whose centre of mass is there.
std::optional<Body> readBodyWith(std::vector<WeighedShape> shapes, const Node& node, Units units,
                                 const std::string& place, Report& report);

/// The label, unless it is one that Matter.js gives by itself.
QString ownLabel(const Node& node);

} // namespace topple::matter
