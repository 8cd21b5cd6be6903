#include "model/scene/diagnostics/warnings.h"

#include "model/core/text.h"
#include "model/scene/diagnostics/stacking.h"
#include "model/scene/diagnostics/warning_list.h"
#include "model/scene/items/shape_geometry.h"

#include <deque>
#include <set>
#include <unordered_map>

namespace topple {
namespace {

constexpr float kPreciseRange = 1000;
constexpr float kPreciseAngle = 1e4F;
constexpr float kMassRatio = 100;
constexpr float kShortestPulleyRope = 0.05F; ///< Box2D ignores the direction of a shorter one.
constexpr float kLongLever = 100;            ///< In radii of gyration.
/// Box2D puts to sleep what is slower than these.
constexpr float kSleepSpeed = 0.01F;
constexpr float kSleepSpin = 2 * kPi / 180;
constexpr float kBouncy = 0.5F;

float restitutionOf(const Body& body) {
    float most = 0;
    for (const Shape& shape : body.shapes)
        most = std::max(most, shape.sensor ? 0 : shape.restitution);
    return most;
}

class PlainFaults {
public:
    explicit PlainFaults(const Scene& scene)
        : scene_(scene), seconds_(1 / float(scene.world.stepsPerSecond * scene.world.subSteps.value_or(1))) {}

    std::vector<Warning> find() {
        for (const Body& body : scene_.bodies) {
            if (body.enabled && body.type == BodyType::Dynamic)
                dynamic_.push_back(&body);
        }
        for (const Body& body : scene_.bodies) {
            if (body.enabled && body.moves())
                checkMotion(body);
            if (body.enabled)
                checkBounce(body);
        }
        for (const Joint& joint : scene_.joints) {
            if (joint.type != JointType::Gear) {
                jointsOf_[joint.bodyA].push_back(&joint);
                jointsOf_[joint.bodyB].push_back(&joint);
            }
        }
        for (const Joint& joint : scene_.joints) {
            if (joint.type != JointType::Gear)
                checkJoint(joint);
        }
        checkAssemblies();
        checkMassSpread();
        checkStacks();
        checkCradles();
        const auto isGrain = [](const Body& body) {
            return body.moves() && body.enabled && minExtentOf(body) < 0.025F;
        };
        const auto grainCount = std::count_if(scene_.bodies.begin(), scene_.bodies.end(), isGrain);
        if (grainCount >= 100 && !dynamic_.empty())
            list_.add(**std::ranges::min_element(dynamic_, {}, [](const Body* body) { return minExtentOf(*body); }),
                      "is one of many bodies under 5 cm, for which Box2D's margins are too coarse");
        return list_.take();
    }

private:
    /// The number of Box2D's steps in a sixtieth of a second.
    float fineness() const { return 1 / (60 * seconds_); }

    /// Whether rounding changes the growth of a float at that rate by more than 1%.
    bool isLostInRounding(float rate, float value) const {
        return rate != 0 && std::abs(rate) * seconds_ < 50 * std::numeric_limits<float>::epsilon() * std::abs(value);
    }

    void checkSlowMotion(const Body& body, float speed, float spin) {
        if ((speed != 0 || spin != 0) && std::abs(speed) <= kSleepSpeed && std::abs(spin) <= kSleepSpin &&
            body.allowSleep && scene_.world.allowSleep)
            list_.add(body, "moves so slowly that it will be put to sleep");
        else if (isLostInRounding(speed, length(body.start.position)) || isLostInRounding(spin, body.start.angle))
            list_.add(body, "moves so little in a sub-step that rounding will change its speed");
    }

    void checkMotion(const Body& body) {
        const float speed = length(body.start.linearVelocity);
        if (length(body.start.position) > kPreciseRange)
            list_.add(body, "is more than 1 km from the origin, where slow motion loses precision");
        if (std::abs(body.start.angle) > kPreciseAngle)
            list_.add(body, "has turned more than 10,000 radians, where slow spin loses precision");
        if (startsPastSpeedCap(body, scene_.world))
            list_.add(body, speedCapCause(scene_.world));
        // What falls or lies somewhere has such a speed only by chance, as in a level saved while it settled.
        if (body.type == BodyType::Kinematic || scene_.world.gravity * body.gravityScale == Vec2{})
            checkSlowMotion(body, speed, body.start.angularVelocity);
        if (body.type == BodyType::Dynamic && !body.bullet && dynamic_.size() > 1 && speed > 10 &&
            speed * seconds_ > 1.9F * minExtentOf(body))
            list_.add(body, "is fast enough to pass through other moving bodies");
    }

    void checkBounce(const Body& body) {
        const float restitution = restitutionOf(body);
        if (restitution >= 0.95F && restitution <= 1 && !dynamic_.empty() && scene_.world.gravity != Vec2{})
            list_.add(body, "is so elastic that bounces will gain height");
        const float speed = length(body.start.linearVelocity);
        const auto isTooSlow = [&](const Shape& shape) {
            return shape.restitution >= kBouncy && !shape.restitutionThreshold && speed <= kPlainBounceThreshold;
        };
        if (body.type == BodyType::Dynamic && speed > 0 && scene_.world.gravity == Vec2{} &&
            std::ranges::any_of(body.shapes, isTooSlow))
            list_.add(body, "will not bounce, as it is no faster than 1 m/s");
    }

    MassData massAt(BodyId id) const { return id == kWorld ? MassData{} : (*masses_)[*scene_.bodies.slotOf(id)]; }

    void checkJoint(const Joint& joint) {
        const auto warn = [&](const std::string& cause) {
            list_.add(describe(joint), cause, {joint.bodyA, joint.bodyB});
        };
        const MassData a = massAt(joint.bodyA);
        const MassData b = massAt(joint.bodyB);
        if (const float lighter = std::min(a.mass, b.mass);
            lighter > 0 && std::max(a.mass, b.mass) > kMassRatio * lighter &&
            isBetweenHeavyBodies(a.mass < b.mass ? joint.bodyA : joint.bodyB))
            warn("joins bodies with a mass ratio above 100:1, and may stretch");
        const auto isUndamped = [&](BodyId id) { return id == kWorld || scene_.bodies.find(id)->linearDamping == 0; };
        const bool keepsEnergy = isUndamped(joint.bodyA) && isUndamped(joint.bodyB);
        const auto isLong = [](Vec2 anchor, const MassData& mass) {
            return mass.inertia > 0 && distance(anchor, mass.center) > kLongLever * std::sqrt(mass.inertia / mass.mass);
        };
        if (joint.type != JointType::Motor && (isLong(joint.anchorA, a) || isLong(joint.anchorB, b)))
            warn("has an anchor far outside its body, which can make the joint unstable");
        if (joint.type == JointType::Distance && joint.isSpring() && keepsEnergy && joint.dampingRatio == 0 &&
            joint.damping == 0)
            warn("is a spring without damping, but will die down");
        if (joint.type == JointType::Pulley && std::min(joint.lengthA, joint.lengthB) < kShortestPulleyRope)
            warn("has a rope shorter than 5 cm, which a pulley cannot pull along");
        if (joint.type == JointType::Pulley && wouldGoSlack(joint, a.mass, b.mass))
            warn("has a rope that will push where it should go slack, as when a load lands");

        const Body* driven = scene_.bodies.find(b.mass > 0 ? joint.bodyB : joint.bodyA);
        if (!driven || (a.mass > 0) == (b.mass > 0))
            return;
        if (joint.enableMotor && findProperty(joint, "enableMotor")) {
            const bool slides = joint.type == JointType::Prismatic;
            checkSlowMotion(*driven, slides ? joint.motorSpeed : 0, slides ? 0 : joint.motorSpeed);
        } else if (joint.type == JointType::Distance && !joint.isSpring() && keepsEnergy &&
                   dot(driven->start.linearVelocity, driven->start.linearVelocity) * seconds_ >
                       0.1F * joint.length * joint.length) {
            warn("swings a body so fast that it will lose over a tenth of its energy in a second");
        }
    }

    /// Whether the body passes a load between two far heavier or fixed bodies. An aerial on a car does not.
    bool isBetweenHeavyBodies(BodyId id) const {
        constexpr std::size_t kMostJoints = 16;
        const std::vector<const Joint*>& joints = jointsOf_.at(id);
        std::set<BodyId> heavy;
        for (const Joint* joint : std::span(joints).first(std::min(joints.size(), kMostJoints))) {
            const BodyId other = joint->bodyA == id ? joint->bodyB : joint->bodyA;
            if (const float mass = massAt(other).mass; mass == 0 || mass > kMassRatio * massAt(id).mass)
                heavy.insert(other);
        }
        return heavy.size() > 1;
    }

    /// Two unequal loads that nothing else holds.
    bool wouldGoSlack(const Joint& pulley, float massA, float massB) const {
        return massA > 0 && massB > 0 && scene_.world.gravity != Vec2{} && jointsOf_.at(pulley.bodyA).size() == 1 &&
               jointsOf_.at(pulley.bodyB).size() == 1 && std::abs(massA - massB / pulley.ratio) > 0.1F * massA;
    }

    /// The dynamic bodies that hang together by rigid joints which pass the test, and that these tie to something
    /// fixed. Each group lists them by their number of joints from there.
    std::vector<std::vector<std::pair<const Body*, int>>> anchoredGroups(bool (*counts)(const Joint&)) const {
        std::vector<std::vector<std::pair<const Body*, int>>> groups;
        std::unordered_map<BodyId, std::size_t> groupOf;
        std::deque<std::pair<BodyId, int>> queue;
        for (const auto& [id, joints] : jointsOf_) {
            if (massAt(id).mass == 0)
                queue.emplace_back(id, 0);
        }
        for (; !queue.empty(); queue.pop_front()) {
            const auto [id, depth] = queue.front();
            for (const Joint* joint : jointsOf_.at(id)) {
                const Body* next = scene_.bodies.find(joint->bodyA == id ? joint->bodyB : joint->bodyA);
                if (!next || next->type != BodyType::Dynamic || joint->isSpring() || !counts(*joint) ||
                    groupOf.contains(next->id))
                    continue;
                const std::size_t group = depth == 0 ? groups.size() : groupOf.at(id);
                groups.resize(std::max(groups.size(), group + 1));
                groups[groupOf[next->id] = group].emplace_back(next, depth + 1);
                queue.emplace_back(next->id, depth + 1);
            }
        }
        return groups;
    }

    void checkAssemblies() {
        for (const auto& beam : anchoredGroups([](const Joint& joint) { return joint.type == JointType::Weld; })) {
            if (const auto [tip, depth] = beam.back(); float(depth) >= 5 * std::sqrt(fineness()))
                list_.add(*tip, "hangs on a row of {} welds, which will bend", std::to_string(depth));
        }
        const auto holds = [](const Joint& joint) {
            return joint.type == JointType::Revolute || joint.type == JointType::Distance;
        };
        for (const auto& chain : anchoredGroups(holds)) {
            float lightest = massAt(chain.front().first->id).mass;
            for (const auto& [body, depth] : chain) {
                const float mass = massAt(body->id).mass;
                if (depth > 1 && mass * float(depth) > 200 * fineness() * fineness() * lightest)
                    list_.add(*body,
                              "is carried by much lighter bodies, whose joints will stretch and report wrong forces");
                lightest = std::min(lightest, mass);
            }
        }
    }

    /// The heaviest loose body, against the loose ones that it would fall on.
    void checkMassSpread() {
        std::vector<const Body*> loose = dynamic_;
        std::erase_if(loose, [this](const Body* body) { return jointsOf_.contains(body->id); });
        if (loose.empty() || scene_.world.gravity.y >= 0)
            return;
        const Body& heaviest = *std::ranges::max(loose, {}, [this](const Body* body) { return massAt(body->id).mass; });
        const Bounds above = boundsOf(heaviest, heaviest.start.transform());
        for (const Body* body : loose) {
            const Vec2 place = body->start.position;
            if (const float ratio = massAt(heaviest.id).mass / massAt(body->id).mass;
                ratio > 0.99F * kMassRatio * fineness() && place.y < above.low.y && place.x > above.low.x &&
                place.x < above.high.x) {
                return list_.add(describe(heaviest),
                                 fmt::format("has a mass ratio of {}:1 to {}, and may squeeze it out of a stack",
                                             fixedText(ratio, 0), describe(*body)),
                                 {heaviest.id, body->id});
            }
        }
    }

    void checkStacks() {
        const Stacking stacking(scene_);
        for (const Stacking::Tower& tower : stacking.towers()) {
            if (float(tower.count) > 11.5F * fineness())
                list_.add(*tower.top->body, "tops a tower of {} boxes, which may fall by itself",
                          std::to_string(tower.count));
        }
        for (const Stacking::Block& block : stacking.blocks()) {
            const Body& body = *block.body;
            const Stacking::Block* below = body.type == BodyType::Dynamic ? stacking.beneath(block) : nullptr;
            if (below && block.isBox && std::abs(body.start.linearVelocity.x) > 0.1F && stacking.hasSeam(*below))
                list_.add(body, "may catch on the seams of the tiles that it slides on");
        }
    }

    void checkCradles() {
        std::vector<const Body*> bouncy;
        std::ranges::copy_if(dynamic_, std::back_inserter(bouncy),
                             [](const Body* body) { return restitutionOf(*body) >= 0.8F; });
        std::ranges::stable_sort(bouncy, {}, [](const Body* body) {
            return std::pair(std::round(body->start.position.y * 100), body->start.position.x);
        });
        for (std::size_t i = 1; i < bouncy.size(); ++i) {
            const Bounds left = boundsOf(*bouncy[i - 1], bouncy[i - 1]->start.transform());
            const Bounds right = boundsOf(*bouncy[i], bouncy[i]->start.transform());
            if (distance({left.high.x, left.center().y}, {right.low.x, right.center().y}) < 0.005F)
                list_.add(*bouncy[i],
                          "touches another bouncy body, and the two will share an impact instead of handing it on");
        }
    }

    const Scene& scene_;
    float seconds_; ///< Of one of Box2D's steps.
    Masses masses_ = MassCache().of(scene_.bodies);
    std::vector<const Body*> dynamic_;
    std::map<BodyId, std::vector<const Joint*>> jointsOf_; ///< Without gears.
    WarningList list_;
};

} // namespace

std::vector<Warning> plainFaultsOf(const Scene& scene) {
    std::vector<Warning> warnings = PlainFaults(scene).find();
    for (Warning& warning : warnings)
        warning.autoMends = true;
    return warnings;
}

} // namespace topple
