#include "model/edit/joints/gearing.h"

#include "model/edit/arrange/naming.h"
#include "model/edit/joints/joining.h"
#include "model/edit/shapes/sketching.h"

namespace topple {
namespace {

/// Pitch lines that miss each other by less than so many modules are brought together.
constexpr float kMeshReach = 4;
/// A larger gear that meshes with nothing gets larger teeth, as each tooth costs time.
constexpr float kUsualMostTeeth = 48;

int teethFor(float count, int fewest) {
    return int(std::clamp(std::round(count), float(fewest), float(kMostTeeth)));
}

bool isToothed(const Body& body) {
    return gearTeethOf(body) || rackTeethOf(body);
}

/// How many teeth that direction of the world is from one of the gear's.
float teethTo(const GearTeeth& gear, float gearAngle, float direction) {
    return (direction - gearAngle - gear.phase) * float(gear.count) / (2 * kPi);
}

/// A gear that has so many teeth from its first to that direction.
Body gearAt(const GearTeeth& teeth, Vec2 center, float direction, float teethToThere) {
    const float pitch = 2 * kPi / float(teeth.count);
    return drawnBody(Shape::polygon(teeth.outline()), center, std::remainder(direction - teethToThere * pitch, pitch));
}

/// All toothed bodies share a negative collision group.
std::int32_t groupOfTeeth(const Scene& scene) {
    std::int32_t lowest = 0;
    for (const Body& body : scene.bodies) {
        if (isToothed(body) && body.shapes.front().group < 0)
            return body.shapes.front().group;
        for (const Shape& shape : body.shapes)
            lowest = std::min(lowest, shape.group);
    }
    return lowest == INT32_MIN ? lowest : lowest - 1;
}

/// The module of the scene's first toothed body, so that gears which are drawn apart can be linked by a third.
float moduleIn(const Scene& scene, float otherwise) {
    for (const Body& body : scene.bodies) {
        if (const auto gear = gearTeethOf(body); gear && gear->module < 3 * otherwise && otherwise < 3 * gear->module)
            return gear->module;
    }
    return std::max(otherwise, kLeastModule);
}

/// Limits the rack's slider, so that the rack cannot run off the gear.
void keepInMesh(Draft& draft, BodyId rack, BodyId gear) {
    const RackTeeth teeth = *rackTeethOf(*draft.scene.bodies.find(rack));
    const Transform place = draft.motionOf(rack).transform();
    const Vec2 hub = place.toWorld({place.toLocal(draft.motionOf(gear).position).x, 0});
    for (const Joint& slider : Table(draft.scene.joints)) {
        if (slider.type != JointType::Prismatic || slider.bodyA != kWorld || slider.bodyB != rack || slider.enableLimit)
            continue;
        draft.change(slider.id, [&](Joint& limited) {
            const float middle = dot(hub + place.rotate(slider.anchorB) - slider.anchorA, normalized(slider.axis));
            const float half = float(teeth.count) * teeth.pitch() / 2;
            std::tie(limited.enableLimit, limited.lowerLimit, limited.upperLimit) =
                std::tuple(true, middle - half, middle + half);
        });
    }
}

} // namespace

std::optional<GearTeeth> gearTeethOf(const Body& body) {
    return body.shapes.empty() || body.shapes.front().type != ShapeType::Polygon
               ? std::nullopt
               : GearTeeth::of(body.shapes.front().points);
}

std::optional<RackTeeth> rackTeethOf(const Body& body) {
    return body.shapes.empty() || body.shapes.front().type != ShapeType::Polygon
               ? std::nullopt
               : RackTeeth::of(body.shapes.front().points);
}

GearPlan planGear(const Draft& draft, Vec2 center, float radius, float module) {
    const auto teethWith = [radius](float of) { return GearTeeth{teethFor(2 * radius / of, kFewestTeeth), of}; };
    const GearTeeth alone = teethWith(std::max(moduleIn(draft.scene, module), 2 * radius / kUsualMostTeeth));
    GearPlan plan{gearAt(alone, center, 0, 0), alone.count};
    float leastMiss = kMeshReach;
    for (const Body& other : draft.scene.bodies) {
        if (const auto gear = other.type == BodyType::Dynamic ? gearTeethOf(other) : std::nullopt) {
            const Motion now = draft.motionOf(other.id);
            const GearTeeth teeth = teethWith(gear->module);
            const Vec2 way = center - now.position;
            if (length(way) < 2 * gear->module)
                return {gearAt(teeth, now.position, 0, 0), teeth.count, other.id, true};
            const float apart = gear->pitchRadius() + teeth.pitchRadius();
            if (const float miss = std::abs(length(way) - apart) / gear->module; miss < leastMiss) {
                leastMiss = miss;
                plan = {gearAt(teeth, now.position + normalized(way) * apart, polarAngle(-way),
                               0.5F - teethTo(*gear, now.angle, polarAngle(way))),
                        teeth.count, other.id};
            }
        } else if (const auto rack = other.type == BodyType::Dynamic ? rackTeethOf(other) : std::nullopt) {
            const Motion now = draft.motionOf(other.id);
            const GearTeeth teeth = teethWith(rack->module);
            const Vec2 local = now.transform().toLocal(center);
            if (const float miss = std::abs(local.y - teeth.pitchRadius()) / rack->module;
                miss < leastMiss && std::abs(local.x) < float(rack->count) * rack->pitch() / 2) {
                leastMiss = miss;
                plan = {gearAt(teeth, now.transform().toWorld({local.x, teeth.pitchRadius()}), now.angle - kPi / 2,
                               rack->teethTo(local.x) + 0.5F),
                        teeth.count, other.id};
            }
        }
    }
    return plan;
}

GearPlan planRack(const Draft& draft, Vec2 from, Vec2 to, float module) {
    const auto teethWith = [&](float of) { return RackTeeth{teethFor(distance(from, to) / (kPi * of), 2), of}; };
    const float slope = polarAngle(to.x < from.x ? from - to : to - from);
    const float slip = std::remainder(slope, kPi / 2); // A rack that is nearly level or upright is meant to be.
    const Pose drawn{(from + to) / 2, std::abs(slip) < kPi / 120 ? slope - slip : slope};
    const RackTeeth alone = teethWith(moduleIn(draft.scene, module));
    GearPlan plan{drawnBody(Shape::polygon(alone.outline()), drawn.position, drawn.angle), alone.count};
    float leastMiss = kMeshReach;
    for (const Body& other : draft.scene.bodies) {
        const auto gear = other.type == BodyType::Dynamic ? gearTeethOf(other) : std::nullopt;
        if (!gear)
            continue;
        const Motion now = draft.motionOf(other.id);
        const bool isBelow = Transform(drawn.position, drawn.angle).toLocal(now.position).y < 0;
        const float angle = drawn.angle + (isBelow ? kPi : 0);
        const Transform place(drawn.position, angle);
        const Vec2 hub = place.toLocal(now.position);
        const float miss = std::abs(hub.y - gear->pitchRadius()) / gear->module;
        if (miss >= leastMiss || std::abs(hub.x) > distance(from, to) / 2)
            continue;
        leastMiss = miss;
        const RackTeeth teeth = teethWith(gear->module);
        const float excess =
            std::remainder(teeth.teethTo(hub.x) + 0.5F - teethTo(*gear, now.angle, angle - kPi / 2), 1.0F);
        const Vec2 position = place.toWorld({excess * teeth.pitch(), hub.y - gear->pitchRadius()});
        plan = {drawnBody(Shape::polygon(teeth.outline()), position, angle), teeth.count, other.id};
    }
    return plan;
}

BodyId addPlanned(Draft& draft, GearPlan plan) {
    plan.body.shapes.front().group = groupOfTeeth(draft.scene);
    const bool isRack = rackTeethOf(plan.body).has_value();
    plan.body.name = UniqueNames(draft.scene.bodies).take(isRack ? "rack" : "gear");
    const Motion start = plan.body.start;
    const BodyId id = draft.add(std::move(plan.body));
    if (isRack) {
        Joint slider = jointBetween(draft, JointType::Prismatic, {kWorld, start.transform().toWorld({1, 0})},
                                    {id, start.position});
        slider.enableLimit = false;
        draft.add(std::move(slider));
    } else {
        draft.add(jointBetween(draft, JointType::Revolute, {kWorld, start.position}, {id, start.position}));
    }
    if (const auto link = plan.mate == kWorld ? std::nullopt : addGear(draft, plan.mate, id); link && plan.sharesAxle)
        draft.change(*link, [](Joint& joint) { joint.ratio = -1; });
    if (plan.mate != kWorld && (isRack || rackTeethOf(*draft.scene.bodies.find(plan.mate))))
        isRack ? keepInMesh(draft, id, plan.mate) : keepInMesh(draft, plan.mate, id);
    return id;
}

} // namespace topple
