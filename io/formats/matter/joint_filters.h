#pragma once

#include "io/formats/base/format.h"

namespace topple::matter {

/// A constraint of Matter.js lets its bodies collide. This changes the filters of their first shapes, which stand for
/// the bodies there, so that they keep apart what joints keep apart here.
void separateJoinedBodies(Scene& scene, Report& report);

} // namespace topple::matter
