#pragma once

#include "model/geometry/outline.h"
#include "model/geometry/side_index.h"
#include "model/scene/scene.h"

#include <set>

namespace topple {

/// The boxes and sides that are tried for one body.
inline constexpr int kMostTriesOfOverlap = 1000;

/// The shape by which a body counts as being inside another: its largest solid one. Null for a body that has none, or
/// is not dynamic.
const Shape* coreShapeOf(const Body& body);
/// A point well inside a shape that is no chain, in its body's frame.
Vec2 interiorPointOf(const Shape& shape);
/// The pairs of bodies that a joint keeps from colliding. The lower id comes first.
std::set<std::pair<BodyId, BodyId>> joinedPairsOf(const Scene& scene);

/// An outline that tells whether it holds a point without trying all its sides.
struct IndexedOutline {
    explicit IndexedOutline(Points outline) : points(std::move(outline)), sides(points) {}

    /// Counts the sides that cross a ray from the point upwards. It gives false once the tries are used up.
    bool contains(Vec2 point, int& tries) const {
        const Bounds ray{point, {point.x, std::numeric_limits<float>::max()}};
        bool isInside = false;
        sides.find([&](const Bounds& box) { return box.overlaps(ray) && --tries > 0; },
                   [&](std::size_t side) {
                       const Vec2 a = points[side];
                       const Vec2 b = points[(side + 1) % points.size()];
                       isInside ^=
                           (a.x > point.x) != (b.x > point.x) && (areaOfTriangle(a, b, point) < 0) == (a.x < b.x);
                       return false;
                   });
        return isInside && tries > 0;
    }

    Points points;
    SideIndex sides;
};

/// Shapes that have been placed in the world, in a bounding volume hierarchy.
class SolidIndex {
public:
    struct Solid {
        const Body* body;
        const Shape* shape;
        Bounds box;
        Bounds subtreeBox; ///< The middle element of a range is the root of its tree.
    };

    /// Takes the solid shapes of the enabled bodies. An empty box leaves a shape out.
    SolidIndex(const Scene& scene, const std::function<Bounds(const Body&, const Shape&)>& boxOf);

    /// A solid whose box overlaps this one, and for which matches(solid, tries) holds. Null if none was found in time.
    template <class Matches>
    const Solid* find(const Bounds& box, const Matches& matches) const {
        int tries = kMostTriesOfOverlap;
        return search(solids_, box, matches, tries);
    }

private:
    static void build(std::span<Solid> range);

    template <class Matches>
    static const Solid* search(std::span<const Solid> range, const Bounds& box, const Matches& matches, int& tries) {
        const std::size_t middle = range.size() / 2;
        if (range.empty() || !range[middle].subtreeBox.overlaps(box) || --tries <= 0)
            return nullptr;
        if (range[middle].box.overlaps(box) && matches(range[middle], tries))
            return &range[middle];
        const Solid* found = search(range.first(middle), box, matches, tries);
        return found ? found : search(range.subspan(middle + 1), box, matches, tries);
    }

    std::vector<Solid> solids_;
};

} // namespace topple
