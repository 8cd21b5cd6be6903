#pragma once

#include "model/geometry/regions.h"

#include <span>

namespace topple {

/// The edges of what is opaque in a picture.
class Tracing {
public:
    /// One byte for each pixel, row by row from the top. Specks are left out, and all but the 200 largest loops.
    Tracing(std::span<const std::uint8_t> alpha, int width, int height);

    /// The picture has that size in metres, and its centre at the origin. The tolerance is in pixels. Throws
    /// TooIntricate.
    std::vector<Points> outlines(Vec2 size, float tolerance) const;

private:
    Vec2 pixels_;
    Region loops_; ///< In pixels from the top left corner.
};

} // namespace topple
