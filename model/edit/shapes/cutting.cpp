
#include "model/edit/shapes/cutting.h"
#include "model/edit/arrange/arranging.h"
#include "model/geometry/regions.h"
#include "model/scene/items/rays.h"
#include "model/scene/items/shape_geometry.h"

#include <ranges>

namespace topple {
namespace {

constexpr float kClusterGap = 1e-4F; ///< Shapes that are nearer than this, in metres, hang together.
constexpr float kKnifeWidth = 3e-4F;

Shape withOutline(Shape shape, Points outline) {
    makePolygon(shape, std::move(outline));
    return shape;
}

Region mappedRegion(Region region, const Pose& pose) {
    const Transform place(pose.position, pose.angle);
    for (Points& loop : region) {
        for (Vec2& point : loop)
            point = place.toWorld(point);
    }
    return region;
}

Region regionOfAll(std::span<const Shape> shapes) {
    Region region;
    for (const Shape& shape : shapes)
        std::ranges::move(regionOf(shape), std::back_inserter(region));
    return region;
}

Bounds boundsOfRegion(const Region& region) {
    return Bounds::of(std::views::join(region));
}

/// Where a side meets the region's edge, as shares of the side, with 0 and 1.
std::vector<float> crossingsOf(Vec2 from, Vec2 to, const Region& region) {
    std::vector<float> shares{0, 1};
    for (const Points& loop : region) {
        for (std::size_t i = 0; i < loop.size(); ++i) {
            const auto found = sharesAtCrossing(from, to, loop[i], loop[(i + 1) % loop.size()]);
            if (found && found->first > 0 && found->first < 1 && found->second >= 0 && found->second <= 1)
                shares.push_back(found->first);
        }
    }
    std::ranges::sort(shares);
    return shares;
}

/// The stretches of a chain that lie outside the region, each in the chain's direction. Nothing if that is all of it.
std::optional<std::vector<Shape>> chainWithout(const Shape& chain, const Region& region) {
    const Bounds bounds = boundsOfRegion(region);
    std::vector<Points> lines{{}};
    for (std::size_t i = 0; i < chain.points.size() - (chain.loop ? 0 : 1); ++i) {
        const Vec2 from = chain.points[i];
        const Vec2 to = chain.points[(i + 1) % chain.points.size()];
        const bool isNear = Bounds::between(from, to).overlaps(bounds);
        const std::vector<float> shares = isNear ? crossingsOf(from, to, region) : std::vector<float>{0, 1};
        const auto at = [&](float share) { return share == 1 ? to : from + (to - from) * share; };
        for (std::size_t k = 1; k < shares.size(); ++k) {
            if (isNear && regionContains(region, at((shares[k - 1] + shares[k]) / 2))) {
                lines.emplace_back();
                continue;
            }
            if (lines.back().empty())
                lines.back().push_back(at(shares[k - 1]));
            lines.back().push_back(at(shares[k]));
        }
    }
    if (lines.size() == 1)
        return std::nullopt;
    if (chain.loop) {
        lines.front().insert(lines.front().begin(), lines.back().begin(), lines.back().end());
        lines.pop_back();
    }
    const auto lowestOf = [](const Points& points) { return std::ranges::min(points, {}, &Vec2::y).y; };
    Shape stretch = chain;
    stretch.loop = false;
    stretch.curve.clear();
    std::vector<Shape> stretches;
    for (const Points& line : lines) {
        stretch.points = withoutDoubledPoints(line, false);
        if (stretch.points.size() < 2)
            continue;
        stretch.fillDepth =
            chain.fillDepth > 0 && !chain.loop ? chain.fillDepth + lowestOf(line) - lowestOf(chain.points) : 0;
        stretches.push_back(stretch);
    }
    return stretches;
}

/// Takes a region out of bodies.
class Carving {
public:
    Carving(Draft& draft, Cutter& cutter, Region region, bool isKnife)
        : draft_(draft), cutter_(cutter), region_(std::move(region)), isKnife_(isKnife) {}

    std::set<BodyId> carve(const std::set<BodyId>& bodies) {
        const Bounds bounds = boundsOfRegion(region_);
        std::map<BodyId, Pieces> results;
        for (const BodyId id : bodies) {
            const Body& body = *draft_.scene.bodies.find(id);
            const Motion now = draft_.motionOf(id);
            if (!boundsOf(body, now.transform()).overlaps(bounds))
                continue;
            if (auto pieces = piecesOf(body, mappedRegion(region_, now.pose().inverse())))
                results.emplace(id, std::move(*pieces));
        }
        return replaceByPieces(draft_, results);
    }

private:
    /// Gives nothing if the region misses the shape.
    std::optional<std::vector<Shape>> remainsOf(const Shape& shape, const Region& region) {
        if (!boundsOf(shape, {}).overlaps(boundsOfRegion(region)))
            return std::nullopt;
        if (shape.type == ShapeType::Chain)
            return chainWithout(shape, region);
        const Region whole = regionOf(shape);
        if (cutter_.intersection(whole, region).empty())
            return std::nullopt;
        const std::vector<Region> islands = cutter_.islands(cutter_.difference(whole, region));
        if (isKnife_ && islands.size() == 1)
            return std::nullopt;
        std::vector<Shape> remains;
        for (const Region& island : islands) {
            // A knife that stops part way leaves a slit too narrow for the engine.
            for (Points& outline : cutter_.outlines(isKnife_ ? cutter_.healed(island, 2 * kKnifeWidth) : island))
                remains.push_back(withOutline(shape, std::move(outline)));
        }
        return remains;
    }

    /// For each shape, a number that it shares with those that it hangs together with.
    std::vector<std::size_t> clustersOf(const std::vector<Shape>& shapes) {
        const std::vector<Region> islands =
            cutter_.islands(cutter_.grown(cutter_.filled(regionOfAll(shapes)), kClusterGap / 2));
        std::vector<std::size_t> clusters;
        for (const Shape& shape : shapes) {
            const Region own = regionOf(shape);
            const auto holdsIt = [&](const Region& island) { return regionContains(island, own.front().front()); };
            const auto found = own.empty() ? islands.end() : std::ranges::find_if(islands, holdsIt);
            clusters.push_back(found == islands.end() ? islands.size() + clusters.size() : found - islands.begin());
        }
        return clusters;
    }

    /// What was apart before the cut stays with the body. Of what hung together, the largest part does.
    std::optional<Pieces> piecesOf(const Body& body, const Region& region) {
        std::vector<Shape> shapes;
        std::vector<std::size_t> origins;
        bool isTouched = false;
        for (std::size_t index = 0; index < body.shapes.size(); ++index) {
            const auto remains = remainsOf(body.shapes[index], region);
            isTouched |= remains.has_value();
            std::ranges::copy(remains.value_or(std::vector{body.shapes[index]}), std::back_inserter(shapes));
            origins.resize(shapes.size(), index);
        }
        if (!isTouched)
            return std::nullopt;
        const std::vector<std::size_t> before = clustersOf(body.shapes);
        const std::vector<std::size_t> after = clustersOf(shapes);
        std::map<std::size_t, std::map<std::size_t, std::vector<Shape>>> parts;
        for (std::size_t i = 0; i < shapes.size(); ++i)
            parts[before[origins[i]]][after[i]].push_back(std::move(shapes[i]));
        Pieces pieces(1);
        for (auto& [cluster, own] : parts) {
            const auto largest =
                std::ranges::max_element(own, {}, [](const auto& part) { return areaOf(regionOfAll(part.second)); });
            std::ranges::move(own.extract(largest).mapped(), std::back_inserter(pieces.front()));
            std::ranges::move(std::views::values(own), std::back_inserter(pieces));
        }
        return isKnife_ && pieces.size() == 1 ? std::nullopt : std::optional(pieces);
    }

    Draft& draft_;
    Cutter& cutter_;
    Region region_;
    bool isKnife_;
};

template <class Work>
std::set<BodyId> withCutter(Draft& draft, const Work& work) {
    try {
        Cutter cutter;
        return work(cutter);
    } catch (const TooIntricate&) {
        draft.refuse(TooIntricate::cause());
        return {};
    }
}

} // namespace

std::set<BodyId> cutAlong(Draft& draft, const std::set<BodyId>& bodies, const Points& line) {
    return withCutter(draft, [&](Cutter& cutter) {
        return Carving(draft, cutter, cutter.stroke(line, kKnifeWidth), true).carve(bodies);
    });
}

std::set<BodyId> eraseAlong(Draft& draft, const std::set<BodyId>& bodies, const Points& line, float width) {
    return withCutter(
        draft, [&](Cutter& cutter) { return Carving(draft, cutter, cutter.stroke(line, width), false).carve(bodies); });
}

std::set<BodyId> subtractBody(Draft& draft, const std::set<BodyId>& bodies, BodyId tool) {
    return withCutter(draft, [&](Cutter& cutter) {
        const Region region =
            mappedRegion(regionOfAll(draft.scene.bodies.find(tool)->shapes), draft.motionOf(tool).pose());
        std::set<BodyId> others = bodies;
        others.erase(tool);
        const std::uint64_t count = draft.scene.bodies.size();
        std::set<BodyId> changed = Carving(draft, cutter, cutter.filled(region), false).carve(others);
        if (changed.empty() && draft.scene.bodies.size() == count)
            draft.refuse("the body in front has no solid shape that overlaps the others");
        draft.remove({tool});
        return changed;
    });
}

std::set<BodyId> uniteBodies(Draft& draft, const std::set<BodyId>& bodies) {
    return withCutter(draft, [&](Cutter& cutter) {
        const BodyId id = *bodies.begin();
        for (const BodyId part : bodies)
            draft.scene.metadata.change(part, [](EditorMetadata& itemMetadata) { itemMetadata.prefab = {}; });
        if (bodies.size() > 1)
            mergeBodies(draft, bodies);
        std::vector<Shape> solid;
        std::vector<Shape> shapes;
        for (const Shape& shape : draft.scene.bodies.find(id)->shapes)
            (shape.type == ShapeType::Chain || shape.sensor ? shapes : solid).push_back(shape);
        if (solid.size() < 2) {
            draft.refuse("a union needs two solid shapes or more");
            return std::set<BodyId>();
        }
        for (Points& outline : cutter.outlines(cutter.healed(cutter.filled(regionOfAll(solid)), 2 * kKnifeWidth)))
            shapes.push_back(withOutline(solid.front(), std::move(outline)));
        draft.change(id, [&](Body& body) { body.shapes = shapes; });
        return std::set{id};
    });
}

std::set<BodyId> splitBodies(Draft& draft, const std::set<BodyId>& bodies) {
    std::map<BodyId, Pieces> results;
    for (const BodyId id : bodies) {
        const std::vector<Shape>& shapes = draft.scene.bodies.find(id)->shapes;
        for (const Shape& shape : shapes.size() > 1 ? std::span(shapes) : std::span<const Shape>())
            results[id].push_back({shape});
    }
    if (results.empty())
        draft.refuse("only a body of several shapes can be split; the knife cuts any");
    return replaceByPieces(draft, results);
}

} // namespace topple
