#pragma once

#include "model/scene/state/moment.h"

#include <QStringList>

namespace topple {

/// One line for each item that is added or removed, and for each value that changes, in design, moment and
/// snapshots. Items are matched by id, and one line tells of a change in their order. Values are spelled as in a scene
/// file. A text of several lines is compared by line, and a long one is shown around its first difference. With a
/// scale, values and the tolerance are in Matter.js's units.
QStringList differencesBetween(const SceneFile& a, const SceneFile& b, double tolerance = 0,
                               std::optional<double> pixelsPerMetre = {});

} // namespace topple
