#include "model/edit/joints/joining.h"
#include "model/workspace/qt_text.h"
#include "widgets/painting/look_painter.h"
#include "widgets/painting/readouts.h"
#include "widgets/tools/base/span_tool.h"
#include "widgets/tools/registry.h"

namespace topple {
namespace {

bool isDynamicIn(const Draft& draft, BodyId id) {
    const Body* body = draft.scene.bodies.find(id);
    return body && body->type == BodyType::Dynamic;
}

/// Joins what is under the press to what is under the release, or on a click to what lies beneath. Where there is no
/// body, it joins to the world.
class JointTool : public SpanTool {
public:
    JointTool(ToolContext& context, JointType type) : SpanTool(context), type_(type) {}

    void press(const Pointer& pointer) override {
        SpanTool::press(pointer);
        pressed_ = context().bodyAt(span_->from);
        pressedAnchor_ = context().state().transformOf(pressed_).toLocal(span_->from);
    }

    void hold(const Pointer& /*pointer*/) override {
        if (!span_)
            return;
        const bool click = span_->isClick();
        span_->from = context().state().transformOf(pressed_).toWorld(pressedAnchor_);
        if (click)
            span_->to = span_->from;
    }

protected:
    /// Where the gesture began and where it ended.
    struct Ends {
        Attachment first;
        Attachment second;
    };

    /// Fills in the joint's ends. By default the joint sits at the press.
    virtual Joint jointFor(const Draft& draft, const Ends& ends) {
        BodyId base = ends.second.body;
        BodyId driven = ends.first.body;
        if (!isDynamicIn(draft, driven))
            std::swap(base, driven);
        return jointBetween(draft, type_, {base, ends.first.point}, {driven, ends.first.point});
    }

    virtual std::optional<JointId> add(Draft& draft, const Ends& ends) {
        const Joint joint = jointFor(draft, ends);
        if (isDynamicIn(draft, joint.bodyA) || isDynamicIn(draft, joint.bodyB))
            return draft.add(joint);
        draft.refuse("A joint needs a dynamic body at one end at least");
        return std::nullopt;
    }

    /// Returns the topmost body near the point other than `except`, or kWorld.
    BodyId otherBodyAt(Vec2 point, BodyId except) const {
        return context().bodyAt(point, 4, [except](const Body& body) { return body.id != except; });
    }

    JointType type() const { return type_; }

private:
    void finish(const Span& span) override {
        std::optional<JointId> id;
        if (workspace().edit(tr("Add Joint"), [&](Draft& draft) { id = add(draft, endsOf(span)); }) && id)
            workspace().selection().set({.joints = {*id}});
    }

    QString preview(Surface& surface, const Span& span) override {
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

    Ends endsOf(const Span& span) const { return {{pressed_, span.from}, {otherBodyAt(span.to, pressed_), span.to}}; }

    JointType type_;
    BodyId pressed_ = kWorld;
    Vec2 pressedAnchor_; ///< The anchor is in the frame of the pressed body, which may move during the gesture.
};

/// Makes a body slide from the press as far as the release, on what lies beneath it.
class SliderTool : public JointTool {
public:
    explicit SliderTool(ToolContext& context) : JointTool(context, JointType::Prismatic) {}

private:
    Joint jointFor(const Draft& draft, const Ends& ends) override {
        return jointBetween(draft, type(), {otherBodyAt(ends.first.point, ends.first.body), ends.second.point},
                            ends.first);
    }
};

/// Puts a wheel joint at the centre of whichever of the two bodies is round.
class WheelTool : public JointTool {
public:
    explicit WheelTool(ToolContext& context) : JointTool(context, JointType::Wheel) {}

private:
    Joint jointFor(const Draft& draft, const Ends& ends) override {
        const auto isRound = [&](BodyId id) {
            return isDynamicIn(draft, id) && isWheelLike(*draft.scene.bodies.find(id));
        };
        Attachment wheel = ends.first;
        Attachment chassis = ends.second;
        if (!isRound(wheel.body) && (isRound(chassis.body) || !isDynamicIn(draft, wheel.body)))
            std::swap(wheel, chassis);
        if (isRound(wheel.body)) {
            const Shape& rim = draft.scene.bodies.find(wheel.body)->shapes.front();
            wheel.point = draft.motionOf(wheel.body).transform().toWorld(rim.center);
            // A click finds the chassis even if the wheel hangs just below it, and never takes the road for it.
            if (ends.first.point == ends.second.point && !isDynamicIn(draft, chassis.body)) {
                const auto isChassis = [&](const Body& body) {
                    return isDynamicIn(draft, body.id) && !isRound(body.id);
                };
                if (const BodyId near = context().bodyAt(wheel.point, 2 * rim.radius * camera().scale, isChassis);
                    near != kWorld)
                    chassis.body = near;
            }
        }
        return jointBetween(draft, type(), chassis, wheel);
    }
};

/// Spins the pressed body on the axle that it has, or else on a new pin. In a round body that pin is at the centre.
class MotorTool : public JointTool {
public:
    explicit MotorTool(ToolContext& context) : JointTool(context, JointType::Revolute) {}

private:
    Joint jointFor(const Draft& draft, const Ends& ends) override {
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

    std::optional<JointId> add(Draft& draft, const Ends& ends) override {
        const JointId axle = jointFor(draft, ends).id;
        if (!draft.scene.joints.contains(axle))
            return JointTool::add(draft, ends);
        switchMotorOn(draft, axle);
        return axle;
    }
};

/// Makes a joint with an anchor at each end of the drag: a rod or a pulley.
class LinkTool : public JointTool {
public:
    using JointTool::JointTool;

protected:
    Joint jointFor(const Draft& draft, const Ends& ends) override {
        return jointBetween(draft, type(), ends.first, ends.second);
    }

    std::optional<JointId> add(Draft& draft, const Ends& ends) override {
        if (ends.first.point != ends.second.point)
            return JointTool::add(draft, ends);
        draft.refuse("Drag from one end of this joint to the other");
        return std::nullopt;
    }
};

class SpringTool : public LinkTool {
public:
    explicit SpringTool(ToolContext& context) : LinkTool(context, JointType::Distance) {}

private:
    Joint jointFor(const Draft& draft, const Ends& ends) override {
        return springBetween(draft, ends.first, ends.second);
    }
};

class StringTool : public LinkTool {
public:
    explicit StringTool(ToolContext& context) : LinkTool(context, JointType::Distance) {}

private:
    Joint jointFor(const Draft& draft, const Ends& ends) override {
        return stringBetween(draft, ends.first, ends.second);
    }
};

class GearTool : public JointTool {
public:
    explicit GearTool(ToolContext& context) : JointTool(context, JointType::Gear) {}

private:
    std::optional<JointId> add(Draft& draft, const Ends& ends) override {
        return addGear(draft, ends.first.body, ends.second.body);
    }
};

} // namespace

ToolList jointTools() {
    using enum JointType;
    return {{"revolute", tr("Pin (Revolute)"), Qt::Key_J,
             tr("Click where two bodies overlap, or on one to pin it to the world, or drag from the pin to the other "
                "body"),
             makeTool<JointTool, Revolute>},
            {"wheel", tr("Wheel"), Qt::Key_W,
             tr("Click a wheel to hang it on the chassis, or drag from one to the other"), makeTool<WheelTool>},
            {"motor", tr("Motor"), Qt::Key_O, tr("Click a body to spin it: on its pin or wheel joint, or on a new pin"),
             makeTool<MotorTool>},
            {"spring", tr("Spring"), Qt::Key_S, tr("Drag between two bodies, or a body and empty space"),
             makeTool<SpringTool>},
            {"string",
             tr("String"),
             {},
             tr("Drag from a load to what it hangs on. A string that ends on a wheel's rim is wound on the wheel"),
             makeTool<StringTool>},
            {"distance", tr("Rod (Distance)"), Qt::Key_D,
             tr("Drag between two bodies, or a body and empty space, to keep them that far apart"),
             makeTool<LinkTool, Distance>},
            {"prismatic", tr("Slider (Prismatic)"), Qt::Key_L, tr("Drag from a body as far as it may slide"),
             makeTool<SliderTool>},
            {"weld", tr("Weld"), Qt::Key_E, tr("Click where two bodies overlap, or drag from one to the other"),
             makeTool<JointTool, Weld>},
            {"pulley", tr("Pulley"), Qt::Key_Y, tr("Drag from one load to the other"), makeTool<LinkTool, Pulley>},
            {"gear", tr("Gear Link"), Qt::Key_K, tr("Drag from one wheel to another, or to a body on a slider"),
             makeTool<GearTool>},
            {"friction", tr("Friction"), Qt::Key_I,
             tr("Click a body to brake it against what lies beneath, or drag to another body"),
             makeTool<JointTool, Friction>},
            {"steering", tr("Steer to Target"), Qt::Key_Q,
             tr("Click a body to steer it to a target, or drag to the body that it should keep up with"),
             makeTool<JointTool, Motor>}};
}

} // namespace topple
