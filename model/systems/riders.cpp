// Contacts and friction carry a rider, but a path changes its platform's velocity at once, which no friction can
// follow. So a body that stands only on platforms and on other riders is given the change of what it stands on: all of
// it where friction holds it, and only the part along the normal where it slides.

#include "model/systems/riders.h"

#include "model/run/run.h"
#include "model/scene/items/mass.h"

namespace topple {
namespace {

/// Cosine. A surface steeper than 73 degrees is a wall, on which nothing stands.
constexpr float kMinSupportCosine = 0.3F;
/// A rider slides if it slips by more than this share of its platform's speed.
constexpr float kMaxSlip = 0.05F;
/// Seconds. A rider sets off with a platform that was at rest only if friction could bring it up to speed in this time.
constexpr float kMaxStartTime = 1.5F;

/// The change of velocity that a platform or a rider is about to make.
struct Ride {
    Vec2 change;
    float platformSpeed = 0; ///< Before the change.
};

Vec2 velocityOfPoint(const Run& run, BodyId id, Vec2 point) {
    const Motion motion = *run.motionOf(id);
    const Vec2 center = motion.transform().toWorld(massOf(*run.scene().bodies.find(id)).center);
    return motion.linearVelocity + perpendicular(point - center) * motion.angularVelocity;
}

/// What body a hands on to body b, which stands on it.
Vec2 changeThrough(const Run& run, const Touch& support, const Ride& below) {
    const Vec2 tangent = perpendicular(support.normal);
    const float along = dot(below.change, tangent);
    const float friction = frictionBetween(*support.shapeA, *support.shapeB);
    const float slip =
        dot(velocityOfPoint(run, support.b, support.point) - velocityOfPoint(run, support.a, support.point), tangent) +
        support.shapeA->surfaceSpeed + support.shapeB->surfaceSpeed;
    const bool grips =
        std::abs(slip) <= kMaxSlip * std::max(below.platformSpeed, length(below.change)) &&
        (below.platformSpeed > 0 ? friction > 0
                                 : std::abs(along) <= friction * length(run.scene().world.gravity) * kMaxStartTime);
    return grips ? below.change : below.change - tangent * along;
}

/// The touches of those bodies in which a dynamic body b stands on a body a, ordered by b and then by a.
std::vector<Touch> supportsOf(const Engine& engine, const std::set<BodyId>& bodies) {
    const Vec2 up = -normalized(engine.scene().world.gravity);
    std::vector<Touch> supports;
    for (Touch touch : engine.touchesOf(bodies)) {
        if (dot(touch.normal, up) < 0)
            touch = {touch.b, touch.a, touch.shapeB, touch.shapeA, -touch.normal, touch.point};
        if (dot(touch.normal, up) > kMinSupportCosine && isPushable(engine.scene().bodies.find(touch.b)))
            supports.push_back(touch);
    }
    std::ranges::stable_sort(supports, {}, [](const Touch& touch) { return std::pair(touch.b, touch.a); });
    return supports;
}

/// Adds one layer of riders after another to the platforms' rides. The engine is asked what touches.
void addRiders(const Run& run, const Engine& engine, std::map<BodyId, Ride>& rides) {
    std::set<BodyId> layer;
    for (const auto& [id, ride] : rides)
        layer.insert(id);
    while (!layer.empty()) {
        std::set<BodyId> above;
        for (const Touch& support : supportsOf(engine, layer)) {
            if (!rides.contains(support.b))
                above.insert(support.b);
        }
        const std::vector<Touch> supports = supportsOf(engine, above);
        layer.clear();
        for (const BodyId id : above) {
            const auto own = std::ranges::equal_range(supports, id, {}, &Touch::b);
            if (!std::ranges::all_of(own, [&](const Touch& support) { return rides.contains(support.a); }))
                continue;
            Ride ride;
            for (const Touch& support : own) {
                const Ride& below = rides.at(support.a);
                ride.change += changeThrough(run, support, below) / float(own.size());
                ride.platformSpeed = std::max(ride.platformSpeed, below.platformSpeed);
            }
            rides[id] = ride;
            layer.insert(id);
        }
    }
}

} // namespace

void carryRiders(Run& run, const std::map<BodyId, Vec2>& velocities) {
    std::map<BodyId, Ride> rides;
    for (const auto& [id, next] : velocities) {
        const Vec2 now = run.motionOf(id)->linearVelocity;
        rides[id] = {next - now, length(now)};
    }
    if (run.step() > 0) {
        addRiders(run, run.engine(), rides);
    } else { // An engine knows no contact before its first step, so a copy takes that step.
        Engine trial = Engine::restore(run.scene(), run.engine().capture(), Engine::Origin::Own).value();
        if (!trial.step())
            addRiders(run, trial, rides);
    }
    for (const auto& [id, ride] : rides) {
        if (!velocities.contains(id) && ride.change != Vec2{}) {
            const Vec2 velocity = run.motionOf(id)->linearVelocity + ride.change;
            run.setMotion(id, {.velocityX = velocity.x, .velocityY = velocity.y});
        }
    }
}

} // namespace topple
