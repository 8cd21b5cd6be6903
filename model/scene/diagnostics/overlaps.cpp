#include "model/scene/diagnostics/overlaps.h"

#include "model/geometry/convex_pieces.h"
#include "model/geometry/side_index.h"
#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"

#include <set>
#include <unordered_map>

namespace topple {
namespace {

/// The boxes and sides that are tried for one body.
constexpr int kMostTriesOfOverlap = 1000;

/// A point well inside a shape that is no chain, in its body's frame.
Vec2 interiorPointOf(const Shape& shape) {
    if (shape.type != ShapeType::Polygon)
        return shape.center;
    const Points piece = isConvex(shape.points) ? shape.points
                                                : std::ranges::max(convexPieces(shape.points), {},
                                                                   [](const Points& each) { return signedArea(each); });
    Vec2 sum;
    for (const Vec2 point : piece)
        sum += point;
    return sum / float(piece.size());
}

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

/// The solid shapes of a scene at its start, in a bounding volume hierarchy.
class SolidIndex {
public:
    explicit SolidIndex(const Scene& scene) {
        for (const Body& body : scene.bodies) {
            for (const Shape& shape : body.shapes) {
                if (!body.enabled || shape.sensor || shape.oneWay)
                    continue;
                const Transform place = body.start.transform();
                const Bounds box = shape.type == ShapeType::Chain ? boundsOf(Shape::polygon(groundOf(shape)), place)
                                                                  : boundsOf(shape, place);
                if (!box.isEmpty())
                    solids_.push_back({&body, &shape, box});
            }
        }
        build(solids_);
    }

    /// A body with a shape that holds the point, and for which counts(body, shape) holds. Null if none was found.
    template <class Counts>
    const Body* bodyAt(Vec2 point, const Counts& counts) {
        int tries = kMostTriesOfOverlap;
        return search(solids_, point, counts, tries);
    }

private:
    struct Solid {
        const Body* body;
        const Shape* shape;
        Bounds box;
        Bounds subtreeBox; ///< The middle element of a range is the root of its tree.
    };

    static void build(std::span<Solid> range) {
        if (range.empty())
            return;
        Bounds all;
        Bounds centers;
        for (const Solid& solid : range) {
            all.add(solid.box);
            centers.add(solid.box.center());
        }
        const std::size_t middle = range.size() / 2;
        const auto axis = centers.size().x > centers.size().y ? &Vec2::x : &Vec2::y;
        std::ranges::nth_element(range, range.begin() + std::ptrdiff_t(middle), {},
                                 [axis](const Solid& solid) { return solid.box.low.*axis + solid.box.high.*axis; });
        range[middle].subtreeBox = all;
        build(range.first(middle));
        build(range.subspan(middle + 1));
    }

    bool holds(const Solid& solid, Vec2 point, int& tries) {
        const Shape& shape = *solid.shape;
        const Vec2 local = solid.body->start.transform().toLocal(point);
        if (shape.type != ShapeType::Polygon && shape.type != ShapeType::Chain)
            return distanceToShape(shape, local) == 0;
        auto outline = outlines_.find(&shape);
        if (outline == outlines_.end())
            outline =
                outlines_.try_emplace(&shape, shape.type == ShapeType::Chain ? groundOf(shape) : shape.points).first;
        return outline->second.contains(local, tries);
    }

    template <class Counts>
    const Body* search(std::span<const Solid> range, Vec2 point, const Counts& counts, int& tries) {
        const std::size_t middle = range.size() / 2;
        if (range.empty() || !range[middle].subtreeBox.contains(point) || --tries <= 0)
            return nullptr;
        if (const Solid& solid = range[middle];
            solid.box.contains(point) && counts(*solid.body, *solid.shape) && holds(solid, point, tries))
            return solid.body;
        const Body* found = search(range.first(middle), point, counts, tries);
        return found ? found : search(range.subspan(middle + 1), point, counts, tries);
    }

    std::vector<Solid> solids_;
    std::unordered_map<const Shape*, IndexedOutline> outlines_;
};

} // namespace

std::vector<Overlap> deepOverlapsOf(const Scene& scene) {
    std::set<std::pair<BodyId, BodyId>> passedOver; // The lower id comes first.
    for (const Joint& joint : scene.joints) {
        if (const auto [a, b] = scene.bodiesOf(joint); !joint.collideConnected)
            passedOver.insert(std::minmax(a, b));
    }
    const auto solidArea = [](const Shape& shape) { return shape.sensor || shape.oneWay ? 0 : areaOf(shape); };
    SolidIndex solids(scene);
    std::vector<Overlap> overlaps;
    for (const Body& body : scene.bodies) {
        if (!body.enabled || body.type != BodyType::Dynamic || body.shapes.empty())
            continue;
        const Shape& largest = *std::ranges::max_element(body.shapes, {}, solidArea);
        if (solidArea(largest) == 0)
            continue;
        const auto collides = [&](const Body& other, const Shape& shape) {
            return &other != &body && filtersCollide(largest, shape) &&
                   !passedOver.contains(std::minmax(body.id, other.id));
        };
        if (const Body* outer = solids.bodyAt(body.start.transform().toWorld(interiorPointOf(largest)), collides)) {
            overlaps.push_back({&body, outer});
            passedOver.insert(std::minmax(body.id, outer->id));
        }
    }
    return overlaps;
}

} // namespace topple
