#pragma once

#include "io/formats/svg/svg_path.h"
#include "model/geometry/regions.h"
#include "model/scene/items/shape_geometry.h"

namespace topple::svg {

/// The part of the scene that one element paints.
struct Coverage {
    std::optional<Shape> plain; ///< A circle, box or capsule, which then stands for the area.
    Region area;
    std::vector<Subpath> hairlines;

    Region region() const { return plain ? regionOf(*plain) : area; }
    bool isEmpty() const { return !plain && area.empty() && hairlines.empty(); }
    Bounds bounds() const;

    /// Leaves a plain shape as it is if nothing is cut off it. Throws FileError and TooIntricate.
    void clipTo(const Region& clip, Cutter& cutter, Allowance& allowance);
    /// Solid shapes for the area, and chains for the hairlines. Throws TooIntricate.
    std::vector<Shape> shapes(Cutter& cutter) const;
};

Bounds boundsOfLines(const std::vector<Subpath>& lines);

} // namespace topple::svg
