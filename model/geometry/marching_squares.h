#pragma once

#include "model/geometry/vec2.h"

namespace topple {

struct GridPoint {
    int x = 0;
    int y = 0;

    auto operator<=>(const GridPoint&) const = default;
    GridPoint operator+(GridPoint other) const { return {x + other.x, y + other.y}; }
};

/// Marching squares: follows the line at which valueAt(point) passes the level, and returns it in the grid's units. The
/// start is above the level, and the point to its left is not. It calls pass(point) for each such point on its way, so
/// that the caller starts no loop twice. With y up, what is above the level lies to the left of the loop.
Points followContour(GridPoint start, float level, const auto& valueAt, const auto& pass) {
    const GridPoint left{-1, 0};
    Points loop;
    GridPoint inside = start;
    GridPoint out = left;
    do {
        if (out == left)
            pass(inside);
        const float share = (valueAt(inside) - level) / (valueAt(inside) - valueAt(inside + out));
        loop.push_back({float(inside.x) + share * float(out.x), float(inside.y) + share * float(out.y)});
        const GridPoint ahead{-out.y, out.x};
        if (valueAt(inside + ahead) <= level) {
            out = ahead;
        } else if (valueAt(inside + ahead + out) <= level) {
            inside = inside + ahead;
        } else {
            inside = inside + ahead + out;
            out = {-ahead.x, -ahead.y};
        }
    } while (inside != start || out != left);
    return loop;
}

} // namespace topple
