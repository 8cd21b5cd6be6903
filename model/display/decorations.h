#pragma once

#include "model/scene/look.h"

namespace topple {

/// What is drawn on top of a body's shapes: its path, its circles' forms, and the marks of conveyors and one-way
/// shapes. Mostly empty.
Look decorationOf(const Body& body);
/// The dashed outline of the world's bounds, if it has any.
Look decorationOf(const World& world);

} // namespace topple
