#pragma once

#include "model/edit/arrange/transforming.h"

namespace topple {

/// A scene of these bodies, starting as they are now, with the joints among them and to the world, what rides on them,
/// and the given items of the other kinds. One whose body stays behind is set free.
Scene copyOf(const Draft& draft, const Selected& items);

/// Adds the scene once for each shift, under new ids. Each copy gets collision groups of its own, so that two dolls
/// hit each other but not themselves. Returns the new bodies and free items.
Selected paste(Draft& draft, const Scene& part, std::span<const Vec2> shifts);

/// Repeats the bodies in a grid whose first cell they are. Returns the new bodies.
Selected makeArray(Draft& draft, const std::set<BodyId>& bodies, int columns, int rows, Vec2 spacing);

/// Adds a left-right mirror image. A limb is mirrored about the body it is joined to, and joined to it likewise;
/// anything else about its own right edge. Returns the new bodies.
Selected addMirrorImage(Draft& draft, const std::set<BodyId>& bodies);

} // namespace topple
