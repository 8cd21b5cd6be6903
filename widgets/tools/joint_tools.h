#pragma once

#include "model/edit/joints/joining.h"
#include "widgets/tools/span_tool.h"

namespace topple {

/// Joins what is under the press to what is under the release, or on a click to what lies beneath. Where there is no
/// body, it joins to the world.
class JointTool : public SpanTool {
public:
    JointTool(Stage& stage, JointType type) : SpanTool(stage), type_(type) {}

    void press(const Pointer& pointer) override;
    void hold(const Pointer& pointer) override;

protected:
    /// Where the gesture began and where it ended.
    struct Ends {
        Attachment first;
        Attachment second;
    };

    /// Fills in the joint's ends. As it stands, the joint sits at the press.
    virtual Joint jointFor(const Draft& draft, const Ends& ends);
    virtual std::optional<JointId> add(Draft& draft, const Ends& ends);
    /// The topmost body near the point but that one, or kWorld.
    BodyId otherBodyAt(Vec2 point, BodyId except) const;
    JointType type() const { return type_; }

private:
    void finish(const Span& span) override;
    QString preview(Surface& surface, const Span& span) override;
    Ends endsOf(const Span& span) const;

    JointType type_;
    BodyId pressed_ = kWorld;
    Vec2 pressedAnchor_; ///< In the frame of the pressed body, which may move on during the gesture.
};

/// Slides from the press as far as the release, on what lies beneath the pressed body.
class SliderTool : public JointTool {
public:
    explicit SliderTool(Stage& stage) : JointTool(stage, JointType::Prismatic) {}

private:
    Joint jointFor(const Draft& draft, const Ends& ends) override;
};

/// Sits at the hub of the round one of the two bodies.
class WheelTool : public JointTool {
public:
    explicit WheelTool(Stage& stage) : JointTool(stage, JointType::Wheel) {}

private:
    Joint jointFor(const Draft& draft, const Ends& ends) override;
};

/// Spins the pressed body: on the axle that it has, or else on a new pin, which in a round body is at the hub.
class MotorTool : public JointTool {
public:
    explicit MotorTool(Stage& stage) : JointTool(stage, JointType::Revolute) {}

private:
    Joint jointFor(const Draft& draft, const Ends& ends) override;
    std::optional<JointId> add(Draft& draft, const Ends& ends) override;
};

/// A joint with an anchor at each end of the drag: a rod or a pulley.
class LinkTool : public JointTool {
public:
    using JointTool::JointTool;

protected:
    Joint jointFor(const Draft& draft, const Ends& ends) override;
    std::optional<JointId> add(Draft& draft, const Ends& ends) override;
};

class SpringTool : public LinkTool {
public:
    explicit SpringTool(Stage& stage) : LinkTool(stage, JointType::Distance) {}

private:
    Joint jointFor(const Draft& draft, const Ends& ends) override;
};

class GearTool : public JointTool {
public:
    explicit GearTool(Stage& stage) : JointTool(stage, JointType::Gear) {}

private:
    std::optional<JointId> add(Draft& draft, const Ends& ends) override;
};

} // namespace topple
