#include "widgets/canvas/joint_glyphs.h"

namespace topple {
namespace {

void paintCoil(Surface& surface, QPointF from, QPointF to, int bends, double size, QRgb color, double width) {
    const double span = lengthOf(to - from);
    if (span < 1)
        return;
    const QPointF across = sideways(to - from) / span * size;
    std::vector<QPointF> points{from, from + (to - from) * 0.12};
    for (int bend = 0; bend < bends; ++bend)
        points.push_back(from + (to - from) * (0.12 + 0.76 * (bend + 0.5) / bends) + (bend % 2 ? across : -across));
    points.insert(points.end(), {from + (to - from) * 0.88, to});
    surface.polyline(points, color, width);
}

/// The line that body B slides on, with a stop at each limit.
void paintRail(Surface& surface, const Joint& joint, QPointF origin, QPointF axis, double scale, double size,
               QRgb color) {
    if (!joint.enableLimit) {
        surface.dashedLine(origin - axis * size * 5, origin + axis * size * 5, color);
        return;
    }
    const QPointF lower = origin + axis * joint.lowerLimit * scale;
    const QPointF upper = origin + axis * joint.upperLimit * scale;
    surface.line(lower, upper, color);
    for (const QPointF stop : {lower, upper})
        surface.line(stop - sideways(axis) * size, stop + sideways(axis) * size, color, 1.5);
}

} // namespace

Points pathOf(const WorldState& state, const Joint& joint) {
    if (joint.type == JointType::Gear) {
        Points hubs;
        for (const JointId id : {joint.joint1, joint.joint2}) {
            const Joint* geared = state.scene.joints.find(id);
            hubs.push_back(geared ? state.transformOf(geared->bodyB).toWorld(geared->anchorB) : Vec2{});
        }
        return hubs;
    }
    const Transform a = state.transformOf(joint.bodyA);
    const Transform b = state.transformOf(joint.bodyB);
    if (joint.type == JointType::Motor)
        return {a.toWorld(joint.linearOffset), b.origin};
    if (joint.type == JointType::Pulley)
        return {a.toWorld(joint.anchorA), joint.groundAnchorA, joint.groundAnchorB, b.toWorld(joint.anchorB)};
    return {a.toWorld(joint.anchorA), b.toWorld(joint.anchorB)};
}

void paintJoint(Surface& surface, const WorldState& state, const Joint& joint, const Camera& camera, const Ink& ink) {
    using enum JointType;
    const Points path = pathOf(state, joint);
    const QPointF a = camera.toScreen(path.front());
    const QPointF b = camera.toScreen(path.back());
    const double size = std::clamp(camera.scale * 0.07, 1.5, 5.0) + (ink.edgeWidth - 1) * 1.5;
    const double width = ink.edgeWidth * (size > 2 ? 1.3 : 0.8);
    const QRgb stroke = withAlpha(ink.edge, 215);
    const Ink ring{joint.enableMotor ? qRgb(0xF5, 0xC5, 0x42) : ink.fill, ink.edge, float(width)};
    const auto dot = [&](QPointF at) { surface.disc(at, size * 0.65, Ink::solid(ink.edge)); };

    switch (joint.type) {
    case Distance:
        if (joint.frequency > 0)
            paintCoil(surface, a, b, 12, size * 1.3, stroke, width);
        else
            surface.line(a, b, stroke, joint.enableLimit ? width * 0.7 : width * 1.3);
        dot(a);
        dot(b);
        return;
    case Pulley: {
        const std::array rope{a, camera.toScreen(path[1]), camera.toScreen(path[2]), b};
        surface.polyline(rope, stroke, width);
        surface.disc(rope[1], size * 1.5, ring);
        surface.disc(rope[2], size * 1.5, ring);
        dot(a);
        dot(b);
        return;
    }
    case Gear:
        surface.dashedLine(a, b, stroke);
        for (const QPointF axis : {QPointF(1, 0), QPointF(0.5, 0.866), QPointF(-0.5, 0.866)})
            surface.box({(a + b) / 2, axis, size * 1.4, size * 0.35}, Ink::solid(ink.edge));
        surface.disc((a + b) / 2, size, ring);
        return;
    case Prismatic:
    case Wheel: {
        const QPointF axis = onScreen(state.transformOf(joint.bodyA).rotate(normalized(joint.axis)));
        if (joint.type == Prismatic || joint.enableLimit)
            paintRail(surface, joint, a, axis, camera.scale, size, stroke);
        if (joint.type == Prismatic) {
            surface.box({b, axis, size * 1.5, size * 0.9}, ring);
            return;
        }
        paintCoil(surface, b, a + axis * size * 7, 6, size, stroke, width * 0.8);
        surface.disc(b, size, ring);
        return;
    }
    case Weld: surface.box({b, onScreen(state.transformOf(joint.bodyB).rotate({1, 0})), size, size}, ring); break;
    case Friction: surface.box({b, {0.7071, 0.7071}, size, size}, ring); return;
    case Motor:
        surface.line(a - QPointF(size * 1.8, 0), a + QPointF(size * 1.8, 0), stroke, width);
        surface.line(a - QPointF(0, size * 1.8), a + QPointF(0, size * 1.8), stroke, width);
        surface.disc(a, size, ring);
        break;
    case Revolute: surface.disc(b, size, ring); break;
    }
    if ((a - b).manhattanLength() > 2 * size) {
        surface.dashedLine(a, b, stroke);
        dot(a);
    }
}

} // namespace topple
