#include "model/systems/tracks.h"

#include "model/geometry/outline.h"
#include "model/run/run.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {
namespace {

/// A rider keeps to the stretches within reach of its last one for as long as it is near them. Otherwise it is in free
/// flight, and takes the nearest of all.
float turnNear(const Points& line, const std::vector<float>& turns, Vec2 point, float near, std::optional<float> last) {
    std::pair<float, float> nearest{INFINITY, 0}; // A distance, and the turn there.
    std::pair<float, float> nearestInReach = nearest;
    for (std::size_t side = 0; side + 1 < line.size(); ++side) {
        const std::pair here(distanceToSegment(point, line[side], line[side + 1]), turns[side]);
        nearest = here.first < nearest.first ? here : nearest;
        if (last && std::abs(turns[side] - *last) <= kPi && here.first < nearestInReach.first)
            nearestInReach = here;
    }
    return (nearestInReach.first <= near ? nearestInReach : nearest).second;
}

} // namespace

std::optional<Halt> Tracks::beforeStep(Run& run) {
    const Scene& scene = run.scene();
    const TrackPlaces before = std::exchange(places_, {});
    for (const BodyId id : run.engine().specialBodies().withTracks) {
        const Shape& shape = *std::ranges::find_if(scene.bodies.find(id)->shapes, &Shape::isTrack);
        const Points line = withoutDoubledPoints(shape.points, false);
        const std::vector<float> turns = turnsAlong(line);
        const Bounds bounds = Bounds::of(line);
        const Transform place = run.motionOf(id)->transform();
        for (const Body& rider : scene.bodies) {
            if (!isPushable(&rider) || rider.id == id)
                continue;
            const Motion motion = *run.motionOf(rider.id);
            const Vec2 point = place.toLocal(motion.position);
            const float near = 2 * (reachOf(rider) + length(motion.linearVelocity) / float(scene.world.stepsPerSecond));
            const std::pair key(rider.id, id);
            if (bounds.overlaps(Bounds::around(point, near)))
                places_[key] = turnNear(line, turns, point, near,
                                        before.contains(key) ? std::optional(before.at(key)) : std::nullopt);
        }
    }
    run.placeOnTracks(places_);
    return std::nullopt;
}

void Tracks::capture(ByteWriter& out) const {
    for (const auto& [bodies, turned] : places_) {
        out.put(bodies.first);
        out.put(bodies.second);
        out.put(turned);
    }
}

void Tracks::restore(const Run&, ByteReader& in) {
    while (!in.atEnd()) {
        const std::pair<BodyId, BodyId> bodies{in.take<BodyId>(), in.take<BodyId>()};
        places_[bodies] = in.takeFloat();
    }
}

} // namespace topple
