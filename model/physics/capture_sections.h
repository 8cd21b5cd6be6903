#pragma once

#include "model/scene/world_state.h"

// Layout 1 of a capture is Box2D's state alone. Layout 2 is a list of tagged sections, and is written only for a run
// that has more to keep.

namespace topple {

struct CaptureSections {
    QByteArray world; ///< As captureWorld() gives it.
    LostBodies lost;
};

QByteArray joinSections(const CaptureSections& sections);
/// Empty if the bytes are damaged.
std::optional<CaptureSections> splitSections(const QByteArray& capture);
int layoutOf(const QByteArray& capture);

} // namespace topple
