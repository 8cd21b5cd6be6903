#include "model/edit/joints/joining.h"

#include "model/edit/joints/gearing.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {
namespace {

constexpr std::size_t kMaxRopeLinks = 500;

float ownMass(const Draft& draft, BodyId id) {
    const Body* body = draft.scene.bodies.find(id);
    return body ? massOf(*body).mass : 0;
}

/// The frequency at which the joint's spring gives way by that much under the weight.
float frequencyToCarry(const Draft& draft, const Joint& joint, float weight, float sag) {
    const float a = ownMass(draft, joint.bodyA);
    const float b = ownMass(draft, joint.bodyB);
    const float mass = a > 0 && b > 0 ? a * b / (a + b) : a + b;
    const float frequency = mass > 0 ? std::sqrt(weight / (mass * sag)) / (2 * kPi) : 0;
    return roundish(std::min(frequency, float(draft.scene.world.stepsPerSecond) / 2));
}

float assemblyWeight(const Draft& draft, BodyId a, BodyId b) {
    return AssemblyWeights(draft.scene).of(a, b);
}

Vec2 upwardIn(const Scene& scene) {
    return scene.world.gravity == Vec2{} ? Vec2{0, 1} : Vec2{} - normalized(scene.world.gravity);
}

void hangFromPulleys(Joint& joint, Vec2 a, Vec2 b, Vec2 up) {
    const float height = std::max(dot(a, up), dot(b, up)) + std::max(2.0F, distance(a, b) / 2);
    joint.lengthA = height - dot(a, up);
    joint.lengthB = height - dot(b, up);
    joint.groundAnchorA = a + up * joint.lengthA;
    joint.groundAnchorB = b + up * joint.lengthB;
}

Joint gearableJointOf(Draft& draft, const Body& body) {
    for (const Joint& joint : draft.scene.joints) {
        if (joint.bodyB == body.id && (joint.type == JointType::Revolute || joint.type == JointType::Prismatic))
            return joint;
    }
    const Vec2 hub = draft.motionOf(body.id).transform().toWorld(massOf(body).center);
    Joint pin = jointBetween(draft, JointType::Revolute, {kWorld, hub}, {body.id, hub});
    pin.id = draft.add(pin);
    return pin;
}

bool covers(const Draft& draft, BodyId id, Vec2 point, float margin) {
    const Body* body = draft.scene.bodies.find(id);
    const Vec2 local = draft.motionOf(id).transform().toLocal(point);
    return body && std::ranges::any_of(body->shapes,
                                       [&](const Shape& shape) { return distanceToShape(shape, local) < margin; });
}

/// Points at equal steps along the path, both of its ends among them.
Points evenlySpaced(const Points& path, float wantedStep) {
    const float total = pathLength(path);
    if (total < wantedStep)
        return {};
    const auto count = std::size_t(std::clamp(std::round(total / wantedStep), 2.0F, float(kMaxRopeLinks)));
    Points points{path.front()};
    float walked = 0;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const float side = distance(path[i - 1], path[i]);
        while (points.size() < count) {
            const float ahead = total * float(points.size()) / float(count) - walked;
            if (ahead >= side)
                break;
            points.push_back(path[i - 1] + (path[i] - path[i - 1]) * (ahead / side));
        }
        walked += side;
    }
    points.push_back(path.back());
    return withoutDoubledPoints(points, false);
}

} // namespace

Joint jointBetween(const Draft& draft, JointType type, const Attachment& a, const Attachment& b) {
    using enum JointType;
    const Motion poseA = draft.motionOf(a.body);
    const Motion poseB = draft.motionOf(b.body);
    const Transform placeA = poseA.transform();
    const float span = distance(a.point, b.point);
    Joint joint{.type = type, .bodyA = a.body, .bodyB = b.body};
    if (type != Motor) {
        joint.anchorA = placeA.toLocal(type == Distance || type == Pulley ? a.point : b.point);
        joint.anchorB = poseB.transform().toLocal(b.point);
    }
    if (type == Revolute || type == Prismatic || type == Weld)
        joint.referenceAngle = poseB.angle - poseA.angle;

    const float weight = assemblyWeight(draft, a.body, b.body);
    const float lever = leverOf(draft.scene, joint);
    sizeMotor(draft.scene, weight, joint);
    switch (type) {
    case Prismatic:
        joint.axis = placeA.unrotate(span > 0 ? (a.point - b.point) / span : Vec2{1, 0});
        joint.enableLimit = span > 0;
        joint.upperLimit = span;
        break;
    case Wheel:
        joint.axis = placeA.unrotate(upwardIn(draft.scene));
        joint.frequency = std::max(4.0F, frequencyToCarry(draft, joint, weight / 2, lever));
        joint.dampingRatio = 0.7F;
        break;
    case Distance:
        joint.length = joint.maxLength = span;
        joint.collideConnected = true;
        break;
    case Pulley:
        hangFromPulleys(joint, a.point, b.point, upwardIn(draft.scene));
        joint.collideConnected = true;
        break;
    case Motor:
        joint.linearOffset = placeA.toLocal(poseB.position);
        joint.angularOffset = poseB.angle - poseA.angle;
        break;
    case Friction:
    case Revolute:
    case Weld:
    case Gear: break;
    }
    return joint;
}

Joint springBetween(const Draft& draft, const Attachment& a, const Attachment& b) {
    Joint joint = jointBetween(draft, JointType::Distance, a, b);
    const float sag = std::max(0.05F, joint.length / 4);
    const float hertz = std::max(1.5F, frequencyToCarry(draft, joint, assemblyWeight(draft, a.body, b.body), sag));
    joint.stiffness = roundish(springOf(hertz, 0, ownMass(draft, a.body), ownMass(draft, b.body)).stiffness);
    return joint;
}

Joint stringBetween(const Draft& draft, Attachment a, Attachment b) {
    const auto wheelAt = [&](const Attachment& end) -> const Shape* {
        const Body* body = draft.scene.bodies.find(end.body);
        if (!body || body->shapes.front().type != ShapeType::Circle)
            return nullptr;
        const Shape& circle = body->shapes.front();
        const bool isOnRim =
            distance(draft.motionOf(end.body).transform().toLocal(end.point), circle.center) > 0.8F * circle.radius;
        return body->shapes.size() == 1 && (isOnRim || axleOf(draft.scene, end.body)) ? &circle : nullptr;
    };
    if (wheelAt(b) && (!wheelAt(a) || axleOf(draft.scene, b.body)))
        std::swap(a, b);
    const Shape* wheel = wheelAt(a);
    const Vec2 touched = a.point;
    if (wheel)
        a.point = draft.motionOf(a.body).transform().toWorld(wheel->center);
    Joint joint = jointBetween(draft, JointType::Distance, a, b);
    joint.enableLimit = true;
    if (!wheel)
        return joint;
    // It leaves the wheel on the side that was touched. From the middle, it takes the side on which it hangs
    // straighter.
    const Vec2 way = normalized(b.point - a.point);
    const float side = cross(way, touched - a.point);
    joint.windRadius =
        std::copysign(wheel->radius, std::abs(side) > 0.3F * wheel->radius ? side : cross(way, upwardIn(draft.scene)));
    return joint;
}

std::optional<JointId> addGear(Draft& draft, BodyId first, BodyId second) {
    const Body* a = draft.scene.bodies.find(first);
    const Body* b = draft.scene.bodies.find(second);
    if (!a || !b || a == b || a->type != BodyType::Dynamic || b->type != BodyType::Dynamic) {
        draft.refuse("a gear links two dynamic bodies: drag from one to the other");
        return std::nullopt;
    }
    Joint one = gearableJointOf(draft, *a);
    Joint two = gearableJointOf(draft, *b);
    if (one.type == JointType::Prismatic)
        std::swap(one, two);
    const auto radius = [&](const Joint& joint) {
        const Body& wheel = *draft.scene.bodies.find(joint.bodyB);
        const std::optional<GearTeeth> teeth = gearTeethOf(wheel);
        return teeth ? teeth->pitchRadius() : std::max(0.01F, reachOf(wheel));
    };
    float ratio = 1;
    if (two.type == JointType::Revolute) {
        const auto ofOne = gearTeethOf(*a);
        const auto ofTwo = gearTeethOf(*b);
        ratio = ofOne && ofTwo ? float(ofTwo->count) / float(ofOne->count) : radius(two) / radius(one);
    } else if (one.type == JointType::Revolute) {
        const Vec2 toRack = draft.motionOf(two.bodyB).position - draft.motionOf(one.bodyB).position;
        const Vec2 slide = draft.motionOf(two.bodyA).transform().rotate(two.axis);
        ratio = -std::copysign(1 / radius(one), cross(toRack, slide));
    }
    return draft.add(Joint{.type = JointType::Gear, .ratio = ratio, .joint1 = one.id, .joint2 = two.id});
}

std::vector<BodyId> addRope(Draft& draft, const Points& path, float linkLength, BodyId first,
                            std::optional<BodyId> last) {
    Points knots = evenlySpaced(path, linkLength);
    // Only an end link may lie in the body that it is tied to: any other would be pushed out.
    for (const BodyId tied : {last.value_or(kWorld), first}) {
        while (knots.size() > 2 && covers(draft, tied, knots[knots.size() - 2], linkLength / 7))
            knots.pop_back();
        std::ranges::reverse(knots);
    }
    if (knots.size() < 3) {
        draft.refuse("the rope is too short for two links");
        return {};
    }
    // In plain, links far lighter than their load would be pulled apart. In auto the rope has 2% of its lighter load.
    const auto [lighter, load] = std::minmax({ownMass(draft, first), ownMass(draft, last.value_or(kWorld))});
    const bool isLight = !draft.scene.world.isPlain() && load > 0;
    const float linkMass = isLight ? (lighter > 0 ? lighter : load) / 50 / float(knots.size() - 1) : load / 5;
    const auto pin = [&](BodyId a, BodyId b, Vec2 point) {
        const Motion poseA = draft.motionOf(a);
        const Motion poseB = draft.motionOf(b);
        draft.add(Joint{.bodyA = a,
                        .bodyB = b,
                        .anchorA = poseA.transform().toLocal(point),
                        .anchorB = poseB.transform().toLocal(point),
                        .referenceAngle = poseB.angle - poseA.angle});
    };
    std::vector<BodyId> links;
    BodyId previous = first;
    for (std::size_t i = 1; i < knots.size(); ++i) {
        const Vec2 along = knots[i] - knots[i - 1];
        Shape shape = Shape::capsule(std::max(0.005F, linkLength / 7), length(along));
        shape.density = roundish(std::clamp(linkMass / areaOf(shape), isLight ? 1e-5F : 2.0F, 1e6F));
        links.push_back(draft.add(Body{.start = {knots[i - 1] + along / 2, polarAngle(along)},
                                       .angularDamping = 1,
                                       .color = Color::fromRgb(0xC9A36B),
                                       .shapes = {shape}}));
        pin(previous, links.back(), knots[i - 1]);
        previous = links.back();
    }
    if (last)
        pin(*last, links.back(), knots.back());
    return links;
}

float pathLength(const Points& path) {
    float total = 0;
    for (std::size_t i = 1; i < path.size(); ++i)
        total += distance(path[i - 1], path[i]);
    return total;
}

bool canHaveMotor(const Joint& joint) {
    return joint.type == JointType::Revolute || joint.type == JointType::Prismatic || joint.type == JointType::Wheel;
}

void switchMotorOn(Draft& draft, JointId id) {
    draft.change(id, [&](Joint& joint) {
        if (std::exchange(joint.enableMotor, true))
            return;
        Joint sized = joint;
        sizeMotor(draft.scene, assemblyWeight(draft, joint.bodyA, joint.bodyB), sized);
        for (const auto setting : {&Joint::motorSpeed, &Joint::maxMotorTorque, &Joint::maxMotorForce}) {
            if (joint.*setting == 0)
                joint.*setting = sized.*setting;
        }
    });
}

std::optional<JointId> axleOf(const Scene& scene, BodyId body) {
    std::optional<JointId> found;
    for (const Joint& joint : scene.joints) {
        const bool turns = joint.type == JointType::Revolute || joint.type == JointType::Wheel;
        if (turns && joint.bodyB == body)
            return joint.id;
        if (turns && joint.bodyA == body &&
            !(scene.bodies.contains(joint.bodyB) && scene.bodies.find(joint.bodyB)->moves()))
            found = joint.id;
    }
    return found;
}

void driveWithArrowKeys(Draft& draft, JointId id) {
    draft.change(id, [&](Joint& joint) {
        if (!canHaveMotor(joint))
            return;
        const bool slides = joint.type == JointType::Prismatic;
        if (joint.motorSpeed == 0 || (slides ? joint.maxMotorForce : joint.maxMotorTorque) == 0)
            sizeMotor(draft.scene, assemblyWeight(draft, joint.bodyA, joint.bodyB), joint);
        const float rightward = slides ? draft.motionOf(joint.bodyA).transform().rotate(joint.axis).x : -1;
        joint.motorSpeed = std::copysign(joint.motorSpeed, rightward);
        joint.enableMotor = true;
        joint.forwardKey = "Right";
        joint.reverseKey = "Left";
    });
}

} // namespace topple
