#include "model/history/search/oddities.h"

#include "model/fields/shown_unit.h"
#include "model/scene/items/shape_geometry.h"
#include "model/scene/structure.h"

namespace topple {
namespace {

std::optional<Finding> badValueIn(const WorldState* before, const WorldState& state) {
    for (const auto& [id, bits] : state.badValues) {
        if (!before || !before->badValues.contains(id))
            return Finding{0, describe(id, state.scene) + " has a value that is no number, or is out of range", {id}};
    }
    return std::nullopt;
}

/// The fastest point of any body that could have hit this one, or is joined to it.
float fastestNeighbourOf(const Body& body, const WorldState& before, const WorldState& state) {
    const float step = 1 / float(state.scene.world.stepsPerSecond);
    const std::vector<BodyId> joined = assemblyOf(state.scene, std::array{body.id});
    const std::set<BodyId> assembly(joined.begin(), joined.end());
    float fastest = 0;
    for (const Body& other : before.scene.bodies) {
        const Motion& motion = *before.motionOf(other.id);
        const float speed = length(motion.linearVelocity) + std::abs(motion.angularVelocity) * reachOf(other);
        const float range = 2 * (reachOf(body) + reachOf(other) + speed * step);
        if (other.id != body.id &&
            (assembly.contains(other.id) || distance(motion.position, before.motionOf(body.id)->position) < range))
            fastest = std::max(fastest, speed);
    }
    return fastest;
}

std::optional<Finding> jumpIn(const WorldState& before, const WorldState& state) {
    constexpr float kLeastSuddenGain = 3; // Metres a second.
    const Scene& scene = state.scene;
    const float step = 1 / float(scene.world.stepsPerSecond);
    int searchesLeft = 32; // Each looks at all bodies.
    for (const Body& body : scene.bodies) {
        const Motion* old = body.moves() && body.enabled ? before.motionOf(body.id) : nullptr;
        if (!old || before.badValues.contains(body.id))
            continue;
        const Motion& now = *state.motionOf(body.id);
        const float speedBefore = length(old->linearVelocity);
        const float speed = length(now.linearVelocity);
        // A stream may send only every few steps, and a solver pushes overlaps apart without any velocity.
        const float way = distance(old->position, now.position);
        if (const float likely = 4 * step * std::max(speed, speedBefore);
            way > likely && way > likely + reachOf(body) * (0.5F + std::abs(now.angle - old->angle)))
            return Finding{
                0, fmt::format("{} leapt {}", describe(body), ShownUnit(Unit::Metre, scene.view).text(way)), {body.id}};

        // An elastic hit adds at most twice the speed of the hitter.
        const float gain =
            speed - 1.5F * speedBefore - std::max(kLeastSuddenGain, 10 * step * length(scene.world.gravity));
        if (gain > 0 && --searchesLeft >= 0 && gain > 2 * fastestNeighbourOf(body, before, state)) {
            const ShownUnit unit(Unit::MetrePerSecond, scene.view);
            return Finding{0,
                           fmt::format("{} suddenly sped up from {} to {}", describe(body), unit.text(speedBefore),
                                       unit.text(speed)),
                           {body.id}};
        }
    }
    return std::nullopt;
}

bool crossesOutline(const IndexedOutline& outline, bool isClosed, Vec2 from, Vec2 to, int& tries) {
    const Bounds path = Bounds::between(from, to);
    const Points& points = outline.points;
    const auto crosses = [&](std::size_t side) {
        return (isClosed || side + 1 < points.size()) &&
               segmentsCross(from, to, points[side], points[(side + 1) % points.size()]);
    };
    return outline.sides.find([&](const Bounds& box) { return box.overlaps(path) && --tries > 0; }, crosses)
        .has_value();
}

} // namespace

const IndexedOutline& Oddities::outlineOf(const Shape& shape) {
    const auto found = outlines_.find(&shape);
    if (found != outlines_.end())
        return found->second;
    return outlines_.try_emplace(&shape, shape.type == ShapeType::Chain ? shape.points : topple::outlineOf(shape))
        .first->second;
}

std::optional<Finding> Oddities::intrusionIn(const WorldState* before, const WorldState& state) {
    const Scene& scene = state.scene;
    if (!bodies_.sharesAllWith(scene.bodies)) {
        bodies_ = scene.bodies;
        outlines_.clear();
        middles_.clear();
    }
    const SolidIndex solids(
        scene, [&](const Body& body, const Shape& shape) { return boundsOf(shape, state.transformOf(body.id)); });
    const auto joined = joinedPairsOf(scene);
    for (const Body& body : scene.bodies) {
        const Shape* core = coreShapeOf(body);
        if (!core)
            continue;
        const Vec2 middle = (middles_.contains(core) ? middles_[core] : middles_[core] = interiorPointOf(*core));
        const bool wasThere = before && before->motionOf(body.id);
        const Vec2 end = state.transformOf(body.id).toWorld(middle);
        const Vec2 start = wasThere ? before->transformOf(body.id).toWorld(middle) : end;

        bool isInside = false;
        const auto* other = solids.find(Bounds::between(start, end), [&](const SolidIndex::Solid& solid, int& tries) {
            const BodyId id = solid.body->id;
            if (id == body.id || !filtersCollide(*core, *solid.shape) || joined.contains(std::minmax(body.id, id)))
                return false;
            const IndexedOutline& outline = outlineOf(*solid.shape);
            const bool isLine = solid.shape->type == ShapeType::Chain;
            const Vec2 to = state.transformOf(id).toLocal(end);
            isInside = !isLine && outline.contains(to, tries);
            if (!wasThere || !before->motionOf(id))
                return isInside;
            const Vec2 from = before->transformOf(id).toLocal(start);
            return (isLine || !outline.contains(from, tries)) &&
                   (isInside || crossesOutline(outline, !isLine || solid.shape->loop, from, to, tries));
        });
        if (other)
            return Finding{0,
                           fmt::format("{} {} {}", describe(body), isInside ? "is deep inside" : "passed through",
                                       describe(*other->body)),
                           {body.id}};
    }
    return std::nullopt;
}

std::optional<Finding> Oddities::look(const WorldState* before, const WorldState& state, std::int64_t step) {
    if (before == &state) // The world is at rest.
        return std::nullopt;
    std::optional<Finding> finding = badValueIn(before, state);
    const std::optional<Finding> jump = finding || !before ? std::nullopt : jumpIn(*before, state);
    finding = finding ? finding : intrusionIn(before, state);
    if (finding && jump) // One may be the cause of the other.
        finding->text = jump->text + ", and " + finding->text;
    finding = finding ? finding : jump;
    if (finding)
        finding->step = step;
    return finding;
}

} // namespace topple
