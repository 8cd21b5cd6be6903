#include "model/physics/box2d/builders.h"

#include "model/geometry/convex_pieces.h"
#include "model/geometry/outline.h"
#include "model/physics/box2d/box2d_world.h"
#include "model/physics/box2d/internals.h"
#include "model/scene/items/mass.h"

namespace topple {
namespace {

/// The polygon is filled in directly, as b2PolygonShape::Set searches for a hull and aborts on some valid polygons.
b2PolygonShape polygonThrough(const Points& corners) {
    b2PolygonShape polygon;
    polygon.m_count = int(corners.size());
    Vec2 sum;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        polygon.m_vertices[i] = toBox2d(corners[i]);
        polygon.m_normals[i] = toBox2d(-perpendicular(normalized(corners[(i + 1) % corners.size()] - corners[i])));
        sum += corners[i];
    }
    polygon.m_centroid = toBox2d(sum / float(corners.size()));
    return polygon;
}

b2PolygonShape boxAt(const Shape& shape, float width, float height) {
    b2PolygonShape box;
    box.SetAsBox(width / 2, height / 2, toBox2d(shape.center), shape.angle);
    return box;
}

b2CircleShape circleAt(Vec2 center, float radius) {
    b2CircleShape circle;
    circle.m_p = toBox2d(center);
    circle.m_radius = radius;
    return circle;
}

template <class Attach>
void attachChain(const Shape& shape, const Attach& attach) {
    std::vector<b2Vec2> points;
    std::ranges::transform(withoutDoubledPoints(shape.points, shape.loop), std::back_inserter(points), toBox2d);
    if (shape.side == ChainSide::Both) {
        for (std::size_t i = 0; i + (shape.loop ? 0 : 1) < points.size(); ++i) {
            b2EdgeShape edge;
            edge.SetTwoSided(points[i], points[(i + 1) % points.size()]);
            attach(edge);
        }
        return;
    }
    if (shape.side == ChainSide::Left) // Box2D's chains are solid on the right.
        std::ranges::reverse(points);
    b2ChainShape chain;
    const int count = int(points.size());
    if (shape.loop)
        chain.CreateLoop(points.data(), count);
    else
        chain.CreateChain(points.data(), count, 2 * points[0] - points[1], 2 * points[count - 1] - points[count - 2]);
    attach(chain);
}

/// Sets each of the fields that several of Box2D's definitions share by name, if this one has it.
template <class Definition>
Definition definitionOf(const Joint& joint, const JointEnds& ends) {
    Definition def;
    def.bodyA = ends.bodyA;
    def.bodyB = ends.bodyB;
    def.collideConnected = joint.collideConnected;
    if constexpr (requires { def.localAnchorA; }) {
        def.localAnchorA = toBox2d(joint.anchorA);
        def.localAnchorB = toBox2d(joint.anchorB);
    }
    if constexpr (requires { def.localAxisA; }) {
        def.localAxisA = toBox2d(normalized(joint.axis));
        def.lowerTranslation = joint.lowerLimit;
        def.upperTranslation = joint.upperLimit;
    }
    if constexpr (requires { def.referenceAngle; })
        def.referenceAngle = joint.referenceAngle;
    if constexpr (requires { def.enableMotor; }) {
        def.enableLimit = joint.enableLimit;
        def.enableMotor = joint.enableMotor;
        def.motorSpeed = joint.motorSpeed;
    }
    if constexpr (requires { def.maxMotorTorque; })
        def.maxMotorTorque = joint.maxMotorTorque;
    if constexpr (requires { def.maxTorque; }) {
        def.maxForce = joint.maxForce;
        def.maxTorque = joint.maxTorque;
    }
    if constexpr (requires { def.ratio; })
        def.ratio = joint.ratio;
    if constexpr (requires { def.stiffness; }) {
        const auto weight = [&](const b2Body* body) {
            return joint.type == JointType::Weld ? internals::inertiaOf(*body) : body->GetMass();
        };
        const Spring spring = springOf(joint, weight(ends.bodyA), weight(ends.bodyB));
        def.stiffness = spring.stiffness;
        def.damping = spring.damping;
    }
    return def;
}

b2Joint* createTypedJoint(b2World& world, const Joint& joint, const JointEnds& ends) {
    const auto create = [&](const b2JointDef& def) { return world.CreateJoint(&def); };
    switch (joint.type) {
    case JointType::Revolute: {
        auto def = definitionOf<b2RevoluteJointDef>(joint, ends);
        def.lowerAngle = joint.lowerLimit;
        def.upperAngle = joint.upperLimit;
        return create(def);
    }
    case JointType::Prismatic: {
        auto def = definitionOf<b2PrismaticJointDef>(joint, ends);
        def.maxMotorForce = joint.maxMotorForce;
        return create(def);
    }
    case JointType::Distance: {
        auto def = definitionOf<b2DistanceJointDef>(joint, ends);
        def.length = joint.length;
        def.maxLength = 1e9F; // Box2D's own default overflows, to NaN if neither body is dynamic.
        if (joint.enableLimit || !joint.isSpring()) {
            def.minLength = joint.enableLimit ? joint.minLength : joint.length;
            def.maxLength = joint.enableLimit ? joint.maxLength : joint.length;
        }
        return create(def);
    }
    case JointType::Pulley: {
        auto def = definitionOf<b2PulleyJointDef>(joint, ends);
        def.groundAnchorA = toBox2d(joint.groundAnchorA);
        def.groundAnchorB = toBox2d(joint.groundAnchorB);
        def.lengthA = joint.lengthA;
        def.lengthB = joint.lengthB;
        return create(def);
    }
    case JointType::Gear: {
        auto def = definitionOf<b2GearJointDef>(joint, ends);
        def.joint1 = ends.joint1;
        def.joint2 = ends.joint2;
        return create(def);
    }
    case JointType::Motor: {
        auto def = definitionOf<b2MotorJointDef>(joint, ends);
        def.linearOffset = toBox2d(joint.linearOffset);
        def.angularOffset = joint.angularOffset;
        def.correctionFactor = joint.correctionFactor;
        return create(def);
    }
    case JointType::Weld: return create(definitionOf<b2WeldJointDef>(joint, ends));
    case JointType::Wheel: return create(definitionOf<b2WheelJointDef>(joint, ends));
    case JointType::Friction: break;
    }
    return create(definitionOf<b2FrictionJointDef>(joint, ends));
}

} // namespace

void createFixtures(b2Body& body, const Shape& shape) {
    const auto attach = [&](const b2Shape& geometry) {
        b2FixtureDef definition;
        definition.shape = &geometry;
        definition.isSensor = shape.sensor;
        definition.userData.pointer = std::bit_cast<std::uintptr_t>(&shape);
        body.CreateFixture(&definition);
    };
    switch (shape.type) {
    case ShapeType::Circle: attach(circleAt(shape.center, shape.radius)); break;
    case ShapeType::Box: attach(boxAt(shape, shape.width, shape.height)); break;
    case ShapeType::Capsule: {
        const Vec2 half = fromBox2d(b2Mul(b2Rot(shape.angle), {shape.length / 2, 0}));
        // The box is thinner by the skin that Box2D gives a polygon, so that its sides are flush with the caps.
        attach(boxAt(shape, shape.length, 2 * std::max(shape.radius - b2_polygonRadius, shape.radius / 2)));
        attach(circleAt(shape.center - half, shape.radius));
        attach(circleAt(shape.center + half, shape.radius));
        break;
    }
    case ShapeType::Polygon:
        for (const Points& piece : convexPieces(shape.points, b2_maxPolygonVertices))
            attach(polygonThrough(piece));
        break;
    case ShapeType::Chain: attachChain(shape, attach); break;
    }
}

b2Joint* buildJoint(b2World& world, const Joint& joint, const JointEnds& ends) {
    b2Joint* created = createTypedJoint(world, joint, ends);
    for (float* value : internals::solverStateOf(*created)) // Box2D leaves some of these unset.
        *value = 0;
    return created;
}

void setMotor(b2Joint& joint, const MotorDrive& drive) {
    const auto set = [&](auto& driven) {
        driven.EnableMotor(drive.isOn);
        driven.SetMotorSpeed(drive.speed);
    };
    if (joint.GetType() == e_revoluteJoint)
        set(static_cast<b2RevoluteJoint&>(joint));
    else if (joint.GetType() == e_prismaticJoint)
        set(static_cast<b2PrismaticJoint&>(joint));
    else if (joint.GetType() == e_wheelJoint)
        set(static_cast<b2WheelJoint&>(joint));
}

} // namespace topple
