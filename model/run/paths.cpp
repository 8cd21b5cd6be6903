#include "model/run/paths.h"

#include "model/run/run.h"
#include "model/scene/items/rays.h"
#include "model/scene/items/shape_geometry.h"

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

/// Whether the lowest point of one of its shapes, or the highest of one of the carrier's, lies against the other, and
/// friction acts there.
bool liesOn(const Body& rider, const Transform& riderPlace, const Body& carrier, const Transform& carrierPlace,
            Vec2 down) {
    constexpr float kGap = 0.03F;
    for (const Shape& upper : rider.shapes) {
        for (const Shape& lower : carrier.shapes) {
            if (upper.sensor || lower.sensor || frictionBetween(upper, lower) == 0 || !filtersCollide(upper, lower))
                continue;
            for (const float lean : {-0.2F, 0.2F}) {
                const Vec2 foot = riderPlace.toWorld(farthestAlong(upper, riderPlace.unrotate(rotated(down, lean))));
                const Vec2 head =
                    carrierPlace.toWorld(farthestAlong(lower, carrierPlace.unrotate(rotated(-down, lean))));
                if (castRay(lower, carrierPlace.toLocal(foot - down * kGap),
                            carrierPlace.toLocal(foot + down * kGap)) ||
                    castRay(upper, riderPlace.toLocal(head + down * kGap), riderPlace.toLocal(head - down * kGap)))
                    return true;
            }
        }
    }
    return false;
}

/// The bodies that platforms could carry in one step, from left to right.
class Riders {
public:
    explicit Riders(Run& run) : run_(run), bodies_(run.scene().bodies) {
        for (const Body& body : bodies_) {
            if (body.type == BodyType::Dynamic && body.enabled) {
                loose_.push_back(placed(body));
                widest_ = std::max(widest_, loose_.back().reach);
            }
        }
        std::ranges::sort(loose_, {}, &Placed::x);
    }

    /// Gives what lies on the platform, and what lies on that, the same change of velocity. Friction alone would let it
    /// slide off at the first corner.
    void carry(const Body& platform, Vec2 change) {
        constexpr std::size_t kMostCarriers = 200;
        constexpr float kMargin = 0.1F;
        const Vec2 down = normalized(run_.scene().world.gravity);
        std::vector<Placed> carried{placed(platform)};
        std::set<BodyId> riders;
        for (std::size_t i = 0; down != Vec2{} && i < carried.size() && i < kMostCarriers; ++i) {
            const Placed below = carried[i];
            const float farthest = widest_ + below.reach + kMargin;
            const auto found = std::ssize(carried);
            for (auto above = std::ranges::lower_bound(loose_, below.x() - farthest, {}, &Placed::x);
                 above != loose_.end() && above->x() <= below.x() + farthest; ++above) {
                if (distance(above->pose.position, below.pose.position) < above->reach + below.reach + kMargin &&
                    !riders.contains(above->body->id) &&
                    liesOn(*above->body, above->pose.transform(), *below.body, below.pose.transform(), down)) {
                    riders.insert(above->body->id);
                    carried.push_back(*above);
                }
            }
            std::ranges::sort(carried.begin() + found, carried.end(), {},
                              [](const Placed& each) { return each.body->id; });
        }
        for (const Placed& rider : std::span(carried).subspan(1)) {
            const Vec2 velocity = run_.motionOf(rider.body->id)->linearVelocity + change;
            run_.setMotion(rider.body->id, {.velocityX = velocity.x, .velocityY = velocity.y});
        }
    }

private:
    struct Placed {
        const Body* body;
        Motion pose;
        float reach;

        float x() const { return pose.position.x; }
    };

    Placed placed(const Body& body) const { return {&body, *run_.motionOf(body.id), reachOf(body)}; }

    Run& run_;
    Table<Body> bodies_; ///< Keeps the bodies alive that are pointed to.
    std::vector<Placed> loose_;
    float widest_ = 0;
};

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
    std::optional<Riders> riders;
    for (const BodyId id : movers) {
        const std::shared_ptr<const Body> body = run.scene().bodies.sharedAt(*run.scene().bodies.slotOf(id));
        const Path& path = body->path;
        if (run.step() == 0)
            run.setMotion(id, {.x = path.points.front().x, .y = path.points.front().y});
        const Motion now = *run.motionOf(id);
        const float stride = path.speed / rate;
        double& travelled = travelled_[id];
        // A body that is off its path, as after an edit, goes there at its own speed.
        const Vec2 astray = pointAlong(path, travelled) - now.position;
        const bool isOnPath = length(astray) <= stride + 1e-6F * length(now.position);
        const Vec2 velocity =
            isOnPath ? (pointAlong(path, travelled += stride) - now.position) * rate : normalized(astray) * path.speed;
        const bool hasStopped = length(velocity) < 1e-3F * path.speed || path.speed == 0;
        const Vec2 next = hasStopped ? Vec2{} : velocity;
        if (length(next - now.linearVelocity) > 0.02F * path.speed + 1e-3F)
            (riders ? *riders : riders.emplace(run)).carry(*body, next - now.linearVelocity);
        if (next != Vec2{} || now.linearVelocity != Vec2{})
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
