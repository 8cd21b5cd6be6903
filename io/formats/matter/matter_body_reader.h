#pragma once

#include "io/formats/base/format.h"
#include "io/formats/matter/matter_node.h"

namespace topple::matter {

/// All of a body but its id. Empty, with a note, if it has no shape that can be simulated. Throws FileError.
std::optional<Body> readBody(const Node& node, Units units, const QString& place, Report& report);

/// The same at the origin, from Matter's settings alone and shapes whose centre is there.
std::optional<Body> readBodyWith(std::vector<Shape> shapes, const Node& node, Units units, const QString& place,
                                 Report& report);

/// The label, unless it is one that Matter.js gives by itself.
QString ownLabel(const Node& node);

} // namespace topple::matter
