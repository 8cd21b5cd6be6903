#include "widgets/tools/items/joint_tools.h"

#include "model/workspace/qt_text.h"
#include "widgets/painting/look_painter.h"
#include "widgets/painting/readouts.h"

namespace topple {
namespace {

bool isDynamicIn(const Draft& draft, BodyId id) {
    const Body* body = draft.scene.bodies.find(id);
    return body && body->type == BodyType::Dynamic;
}

} // namespace

void JointTool::press(const Pointer& pointer) {
    SpanTool::press(pointer);
    pressed_ = context().bodyAt(span_->from);
    pressedAnchor_ = context().state().transformOf(pressed_).toLocal(span_->from);
}

void JointTool::hold(const Pointer& /*pointer*/) {
    if (!span_)
        return;
    const bool click = span_->isClick();
    span_->from = context().state().transformOf(pressed_).toWorld(pressedAnchor_);
    if (click)
        span_->to = span_->from;
}

BodyId JointTool::otherBodyAt(Vec2 point, BodyId except) const {
    return context().bodyAt(point, 4, [except](const Body& body) { return body.id != except; });
}

JointTool::Ends JointTool::endsOf(const Span& span) const {
    return {{pressed_, span.from}, {otherBodyAt(span.to, pressed_), span.to}};
}

Joint JointTool::jointFor(const Draft& draft, const Ends& ends) {
    BodyId base = ends.second.body;
    BodyId driven = ends.first.body;
    if (!isDynamicIn(draft, driven))
        std::swap(base, driven);
    return jointBetween(draft, type_, {base, ends.first.point}, {driven, ends.first.point});
}

std::optional<JointId> JointTool::add(Draft& draft, const Ends& ends) {
    const Joint joint = jointFor(draft, ends);
    if (isDynamicIn(draft, joint.bodyA) || isDynamicIn(draft, joint.bodyB))
        return draft.add(joint);
    draft.refuse(toStd(tr("A joint needs a dynamic body at one end at least")));
    return std::nullopt;
}

void JointTool::finish(const Span& span) {
    std::optional<JointId> id;
    if (workspace().edit(tr("Add Joint"), [&](Draft& draft) { id = add(draft, endsOf(span)); }) && id)
        workspace().selection().set({.joints = {*id}});
}

QString JointTool::preview(Surface& surface, const Span& span) {
    const WorldState& state = context().state();
    const Ends ends = endsOf(span);
    std::optional<Joint> joint;
    if (type_ != JointType::Gear)
        joint = jointFor(context().currentDraft(), ends);
    QStringList names;
    for (const BodyId id :
         joint ? std::array{joint->bodyB, joint->bodyA} : std::array{ends.first.body, ends.second.body}) {
        const auto slot = state.scene.bodies.slotOf(id);
        names << (slot ? toQt(describe(*state.scene.bodies.atSlot(*slot))) : tr("the world"));
        if (slot)
            context().painter.paintBody(surface, *slot, state.motions[*slot], camera(), accentStyle());
    }
    surface.dashedLine(camera().toScreen(span.from), camera().toScreen(span.to), accentStyle().edge);
    if (joint)
        paintLook(surface, Traits<Joint>::look(*joint, state.scene), state, camera(), theme(), Emphasis::Selected);
    const QString joined = tr("%1 and %2").arg(names[0], names[1]);
    const bool hasLength = type_ == JointType::Distance || type_ == JointType::Prismatic;
    return hasLength ? tr("%1, %2").arg(metresReadout(distance(span.from, span.to)), joined) : joined;
}

Joint SliderTool::jointFor(const Draft& draft, const Ends& ends) {
    return jointBetween(draft, type(), {otherBodyAt(ends.first.point, ends.first.body), ends.second.point}, ends.first);
}

Joint WheelTool::jointFor(const Draft& draft, const Ends& ends) {
    const auto isRound = [&](BodyId id) { return isDynamicIn(draft, id) && isWheelLike(*draft.scene.bodies.find(id)); };
    Attachment wheel = ends.first;
    Attachment chassis = ends.second;
    if (!isRound(wheel.body) && (isRound(chassis.body) || !isDynamicIn(draft, wheel.body)))
        std::swap(wheel, chassis);
    if (isRound(wheel.body)) {
        const Shape& rim = draft.scene.bodies.find(wheel.body)->shapes.front();
        wheel.point = draft.motionOf(wheel.body).transform().toWorld(rim.center);
        // A click finds the chassis even if the wheel hangs just below it, and never takes the road for it.
        if (ends.first.point == ends.second.point && !isDynamicIn(draft, chassis.body)) {
            const auto isChassis = [&](const Body& body) { return isDynamicIn(draft, body.id) && !isRound(body.id); };
            if (const BodyId near = context().bodyAt(wheel.point, 2 * rim.radius * camera().scale, isChassis);
                near != kWorld)
                chassis.body = near;
        }
    }
    return jointBetween(draft, type(), chassis, wheel);
}

Joint MotorTool::jointFor(const Draft& draft, const Ends& ends) {
    const BodyId driven = ends.first.body;
    Joint joint;
    if (const auto axle = isDynamicIn(draft, driven) ? axleOf(draft.scene, driven) : std::nullopt) {
        joint = *draft.scene.joints.find(*axle);
    } else {
        Ends pinned = ends;
        if (const Body* body = draft.scene.bodies.find(driven); isDynamicIn(draft, driven) && isWheelLike(*body))
            pinned.first.point = draft.motionOf(driven).transform().toWorld(body->shapes.front().center);
        joint = JointTool::jointFor(draft, pinned);
    }
    joint.enableMotor = true;
    return joint;
}

std::optional<JointId> MotorTool::add(Draft& draft, const Ends& ends) {
    const JointId axle = jointFor(draft, ends).id;
    if (!draft.scene.joints.contains(axle))
        return JointTool::add(draft, ends);
    switchMotorOn(draft, axle);
    return axle;
}

Joint LinkTool::jointFor(const Draft& draft, const Ends& ends) {
    return jointBetween(draft, type(), ends.first, ends.second);
}

std::optional<JointId> LinkTool::add(Draft& draft, const Ends& ends) {
    if (ends.first.point != ends.second.point)
        return JointTool::add(draft, ends);
    draft.refuse(toStd(tr("Drag from one end of this joint to the other")));
    return std::nullopt;
}

Joint SpringTool::jointFor(const Draft& draft, const Ends& ends) {
    return springBetween(draft, ends.first, ends.second);
}

std::optional<JointId> GearTool::add(Draft& draft, const Ends& ends) {
    return addGear(draft, ends.first.body, ends.second.body);
}

} // namespace topple
