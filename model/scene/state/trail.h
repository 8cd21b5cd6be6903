#pragma once

#include "model/core/color.h"
#include "model/geometry/vec2.h"

namespace topple {

/// A line that has been drawn in the world, by a tracer or by the presenter.
struct Trail {
    /// The stream carries these numbers.
    enum class Style : std::uint8_t { Trace, Ghost, Pen, Pointer };
    /// This point marks a break in a line.
    static constexpr Vec2 kGap{std::numeric_limits<float>::infinity(), 0};

    Style style = Style::Trace;
    Color color;
    Points line;
    Points dots;

    bool operator==(const Trail&) const = default;
};

} // namespace topple
