#include "model/systems/paths.h"

#include "model/run/run.h"
#include "model/systems/riders.h"

namespace topple {
namespace {

Vec2 pointAlong(const Path& path, double travelled) {
    const Points& points = path.points;
    const std::size_t sides = points.size() - (path.mode == PathMode::Loop ? 0 : 1);
    const auto lengthOf = [&](std::size_t side) {
        return double(distance(points[side], points[(side + 1) % points.size()]));
    };
    double whole = 0;
    for (std::size_t side = 0; side < sides; ++side)
        whole += lengthOf(side);
    if (whole > 0 && path.mode != PathMode::Once)
        travelled =
            path.mode == PathMode::Loop ? std::fmod(travelled, whole) : std::abs(std::remainder(travelled, 2 * whole));
    for (std::size_t side = 0; side < sides; travelled -= lengthOf(side++)) {
        if (travelled < lengthOf(side))
            return points[side] +
                   (points[(side + 1) % points.size()] - points[side]) * float(travelled / lengthOf(side));
    }
    return points[sides % points.size()];
}

} // namespace

std::optional<Halt> Paths::beforeStep(Run& run) {
    const std::set<BodyId> movers = run.engine().specialBodies().withPaths;
    for (auto entry = travelled_.begin(); entry != travelled_.end();) {
        if (movers.contains(entry->first)) {
            ++entry;
            continue;
        }
        if (const Body* body = run.scene().bodies.find(entry->first); body && body->type == BodyType::Kinematic)
            run.setMotion(body->id, {.velocityX = 0, .velocityY = 0}); // Its path is gone.
        entry = travelled_.erase(entry);
    }
    const auto rate = float(run.scene().world.stepsPerSecond);
    for (const BodyId id : movers) {
        if (const Vec2 first = run.scene().bodies.find(id)->path.points.front(); run.step() == 0)
            run.setMotion(id, {.x = first.x, .y = first.y});
    }
    std::map<BodyId, Vec2> velocities;
    bool anyTurns = false;
    for (const BodyId id : movers) {
        const Path& path = run.scene().bodies.find(id)->path;
        const Motion now = *run.motionOf(id);
        const float stride = path.speed / rate;
        double& travelled = travelled_[id];
        // A body that is off its path, as after an edit, goes there at its own speed.
        const Vec2 astray = pointAlong(path, travelled) - now.position;
        const bool isOnPath = length(astray) <= stride + 1e-6F * length(now.position);
        const Vec2 velocity =
            isOnPath ? (pointAlong(path, travelled += stride) - now.position) * rate : normalized(astray) * path.speed;
        const bool hasStopped = length(velocity) < 1e-3F * path.speed || path.speed == 0;
        const Vec2 next = velocities[id] = hasStopped ? Vec2{} : velocity;
        anyTurns |= length(next - now.linearVelocity) > 0.02F * path.speed + 1e-3F;
    }
    if (anyTurns)
        carryRiders(run, velocities);
    for (const auto& [id, next] : velocities) {
        if (next != Vec2{} || run.motionOf(id)->linearVelocity != Vec2{})
            run.setMotion(id, {.velocityX = next.x, .velocityY = next.y});
    }
    return std::nullopt;
}

bool Paths::isIdle(const Run& run) const {
    return travelled_.empty() && run.engine().specialBodies().withPaths.empty();
}

void Paths::resume(const Run& run, const Moment& moment) {
    for (const BodyId id : run.engine().specialBodies().withPaths)
        travelled_[id] = run.scene().bodies.find(id)->path.speed * run.scene().timeAt(moment.step);
}

void Paths::capture(ByteWriter& out) const {
    for (const auto& [id, travelled] : travelled_) {
        out.put(id);
        out.put(travelled);
    }
}

void Paths::restore(const Run&, ByteReader& in) {
    while (!in.atEnd()) {
        const auto id = in.take<BodyId>();
        const double travelled = travelled_[id] = in.take<double>();
        ByteReader::require(travelled >= 0 && std::isfinite(travelled));
    }
}

} // namespace topple
