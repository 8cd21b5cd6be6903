#pragma once

#include "widgets/painting/camera.h"

namespace topple {

/// The size of the particles that suit the zoom.
inline float particleSizeFor(const Camera& camera) {
    return camera.metres(5);
}

} // namespace topple
