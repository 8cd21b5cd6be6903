#include "model/edit/arrange/transforming.h"

#include "model/scene/items/shape_geometry.h"
#include "model/scene/look.h"

namespace topple {
namespace {

void reshape(Shape& shape, const Mapping& mapping) {
    const Vec2 axis = rotated({1, 0}, shape.angle);
    const bool uniform = std::abs(mapping.factors.x) == std::abs(mapping.factors.y);
    const float along = uniform ? mapping.meanStretch() : length(mapping.ofLocal(axis));
    const float across = uniform ? along : length(mapping.ofLocal(perpendicular(axis)));
    switch (shape.type) {
    case ShapeType::Circle: shape.radius *= mapping.meanStretch(); break;
    case ShapeType::Box:
        shape.width *= along;
        shape.height *= across;
        break;
    case ShapeType::Capsule:
        shape.length = std::max(shape.length * along + 2 * shape.radius * (along - across), kMergeDistance);
        shape.radius *= across;
        break;
    case ShapeType::Polygon:
    case ShapeType::Chain:
        for (Points* points : {&shape.points, &shape.curve}) {
            for (Vec2& point : *points)
                point = mapping.ofLocal(point);
        }
        shape.fillDepth *= std::abs(mapping.factors.y);
        break;
    }
    // Adding zero keeps -0 out of files.
    shape.center = mapping.ofLocal(shape.center) + Vec2{};
    if (!mapping.mirrors())
        return;
    shape.angle = 0 - shape.angle;
    shape.surfaceSpeed = mapping.factors.x < 0 ? 0 - shape.surfaceSpeed : shape.surfaceSpeed;
    if (shape.side != ChainSide::Both)
        shape.side = shape.side == ChainSide::Left ? ChainSide::Right : ChainSide::Left;
}

/// One end of a joint, before its body is mapped.
struct MappedEnd {
    const Mapping& mapping;
    Motion before;
    bool mapped = false;

    Motion after() const {
        return mapped ? Motion{mapping.ofPoint(before.position), mapping.ofAngle(before.angle)} : before;
    }
    Vec2 point(Vec2 local) const {
        const Transform place = before.transform();
        return mapped ? mapping.ofLocal(local) + Vec2{} : place.toLocal(mapping.ofPoint(place.toWorld(local)));
    }
    Vec2 direction(Vec2 local) const {
        const Transform place = before.transform();
        return mapped ? mapping.ofLocal(local) + Vec2{} : place.unrotate(mapping.ofVector(place.rotate(local)));
    }
    /// How far the body falls short of the turn that the joint makes.
    float slip() const { return mapped ? 0 : mapping.ofAngle(before.angle) - before.angle; }
};

void mirrorTurning(Joint& joint) {
    joint.windRadius = 0 - joint.windRadius;
    if (joint.type == JointType::Revolute)
        joint.lowerLimit = 0 - std::exchange(joint.upperLimit, 0 - joint.lowerLimit);
    if (joint.type != JointType::Revolute && joint.type != JointType::Wheel)
        return;
    joint.motorSpeed = 0 - joint.motorSpeed;
    if (!joint.forwardKey.empty() && !joint.reverseKey.empty())
        std::swap(joint.forwardKey, joint.reverseKey);
}

void carryJoint(Joint& joint, const MappedEnd& a, const MappedEnd& b, const Mapping& mapping) {
    using enum JointType;
    const float stretch = mapping.meanStretch();
    const auto restAngle = [&](float angle) { return (mapping.mirrors() ? -angle : angle) + (a.slip() - b.slip()); };
    if (joint.type == Motor) {
        const Vec2 lag = b.before.position - a.before.transform().toWorld(joint.linearOffset);
        joint.linearOffset = a.mapped && b.mapped
                                 ? a.point(joint.linearOffset)
                                 : a.after().transform().toLocal(b.after().position - mapping.ofVector(lag));
        joint.angularOffset = restAngle(joint.angularOffset);
        return;
    }
    joint.anchorA = a.point(joint.anchorA);
    joint.anchorB = b.point(joint.anchorB);
    if (joint.type == Revolute || joint.type == Prismatic || joint.type == Weld)
        joint.referenceAngle = restAngle(joint.referenceAngle);
    if (joint.type == Prismatic || joint.type == Wheel) {
        joint.axis = mapping.isRigid() ? a.direction(joint.axis) : normalized(a.direction(joint.axis));
        joint.lowerLimit *= stretch;
        joint.upperLimit *= stretch;
    } else if (joint.type == Distance) {
        for (float* size : {&joint.length, &joint.minLength, &joint.maxLength, &joint.windRadius})
            *size *= stretch;
    } else if (joint.type == Pulley) {
        joint.groundAnchorA = mapping.ofPoint(joint.groundAnchorA);
        joint.groundAnchorB = mapping.ofPoint(joint.groundAnchorB);
        joint.lengthA *= stretch;
        joint.lengthB *= stretch;
    }
    if (mapping.mirrors())
        mirrorTurning(joint);
}

/// A joint that stays behind keeps its place on a body that grows, and in the world if the body is mirrored.
void leaveJoint(Joint& joint, BodyId body, const MappedEnd& end) {
    if (end.mapping.mirrors()) {
        rehome(joint, body, end.before, body, end.after());
    } else {
        Vec2& anchor = joint.bodyA == body ? joint.anchorA : joint.anchorB;
        anchor = end.mapping.ofLocal(anchor);
    }
}

void mapJoints(Draft& draft, const Selected& items, const Mapping& mapping) {
    const Table<Joint> joints = draft.scene.joints;
    for (const Joint& joint : joints) {
        const auto [idA, idB] = draft.scene.bodiesOf(joint);
        const bool hasA = items.bodies.contains(idA);
        const bool hasB = items.bodies.contains(idB);
        if (!hasA && !hasB && !items.joints.contains(joint.id))
            continue;
        const MappedEnd a{mapping, draft.motionOf(idA), hasA};
        const MappedEnd b{mapping, draft.motionOf(idB), hasB};
        const bool hangs = joint.type == JointType::Distance || joint.type == JointType::Pulley;
        const bool pinned = (idA == kWorld || idB == kWorld) && (!hangs || mapping.mirrors());
        Joint next = joint;
        if (joint.type == JointType::Gear) {
            // Mirroring reverses a turn but not a slide.
            if (hasA && hasB && mapping.mirrors() && joints.find(joint.joint1)->type != joints.find(joint.joint2)->type)
                next.ratio = -joint.ratio;
        } else if ((hasA && hasB) || pinned || items.joints.contains(joint.id)) {
            carryJoint(next, a, b, mapping);
        } else {
            leaveJoint(next, hasA ? idA : idB, hasA ? a : b);
        }
        if (next != joint) {
            draft.scene.joints.put(std::move(next));
            draft.keepAssembled(std::array{idA, idB});
        }
    }
}

void mapOtherKinds(Draft& draft, const Selected& items, const Mapping& mapping) {
    if (!mapping.isRigid()) {
        changeRiders(draft, items.bodies,
                     [&]<class Item>(Item& item) { Traits<Item>::transform(item, {.factors = mapping.factors}); });
    }
    OtherKinds::forEach([&]<class Item>() {
        for (const auto id : ofKind<Item>(items)) {
            draft.change(id, [&](Item& item) {
                if (const BodyId carrier = carrierOf(item); !items.bodies.contains(carrier))
                    Traits<Item>::transform(item, mapping.within(draft.motionOf(carrier).pose()));
            });
        }
    });
}

} // namespace

void applyMapping(Draft& draft, const Selected& items, const Mapping& mapping) {
    mapJoints(draft, items, mapping);
    mapOtherKinds(draft, items, mapping);
    for (const BodyId id : items.bodies) {
        const Motion now = draft.motionOf(id);
        PartialMotion next = PartialMotion::pose(mapping.ofPoint(now.position), mapping.ofAngle(now.angle));
        if (mapping.mirrors()) {
            const Vec2 velocity = mapping.ofVector(now.linearVelocity) + Vec2{};
            next.velocityX = velocity.x;
            next.velocityY = velocity.y;
            next.angularVelocity = 0 - now.angularVelocity;
        }
        draft.setMotion(id, next);
        if (const Body* body = draft.scene.bodies.find(id); body && !body->path.points.empty()) {
            // Turning or scaling the platform leaves the shape of its path alone.
            const Vec2 shift = mapping.ofPoint(now.position) - now.position;
            draft.change(id, [&](Body& changed) {
                for (Vec2& point : changed.path.points)
                    point = mapping.mirrors() || items.bodies.size() > 1 ? mapping.ofPoint(point) : point + shift;
            });
        }
        if (mapping.isRigid())
            continue;
        draft.change(id, [&](Body& body) {
            for (Shape& shape : body.shapes)
                reshape(shape, mapping);
            if (body.massCenter)
                body.massCenter = mapping.ofLocal(*body.massCenter);
        });
    }
}

Bounds boundsOf(const Draft& draft, const std::set<BodyId>& bodies) {
    Bounds bounds;
    for (const BodyId id : bodies) {
        if (const Body* body = draft.scene.bodies.find(id))
            bounds.add(boundsOf(*body, draft.motionOf(id).transform()));
    }
    return bounds;
}

Bounds boundsOf(const Draft& draft, const Selected& items) {
    Bounds bounds = boundsOf(draft, items.bodies);
    OtherKinds::forEach([&]<class Item>() {
        for (const auto id : ofKind<Item>(items)) {
            for (const Spot& spot : lookOf(id, draft.scene).spots)
                bounds.add(draft.motionOf(spot.body).transform().toWorld(spot.point));
        }
    });
    return bounds;
}

} // namespace topple
