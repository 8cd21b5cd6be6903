#pragma once

#include "model/edit/joints/joining.h"
#include "widgets/tools/base/span_tool.h"

namespace topple {

/// Joins what is under the press to what is under the release, or on a click to what lies beneath. Where there is no
/// body, it joins to the world.
class JointTool : public SpanTool {
public:
    JointTool(ToolContext& context, JointType type) : SpanTool(context), type_(type) {}

    void press(const Pointer& pointer) override;
    void hold(const Pointer& pointer) override;

protected:
    /// Where the gesture began and where it ended.
    struct Ends {
        Attachment first;
        Attachment second;
    };

    /// Fills in the joint's ends. By default the joint sits at the press.
    virtual Joint jointFor(const Draft& draft, const Ends& ends);
    virtual std::optional<JointId> add(Draft& draft, const Ends& ends);
    /// Returns the topmost body near the point other than `except`, or kWorld.
    BodyId otherBodyAt(Vec2 point, BodyId except) const;
    JointType type() const { return type_; }

private:
    void finish(const Span& span) override;
    QString preview(Surface& surface, const Span& span) override;
    Ends endsOf(const Span& span) const;

    JointType type_;
    BodyId pressed_ = kWorld;
    Vec2 pressedAnchor_; ///< The anchor is in the frame of the pressed body, which may move during the gesture.
};

/// Makes a body slide from the press as far as the release, on what lies beneath it.
class SliderTool : public JointTool {
public:
    explicit SliderTool(ToolContext& context) : JointTool(context, JointType::Prismatic) {}

private:
    Joint jointFor(const Draft& draft, const Ends& ends) override;
};

/// Puts a wheel joint at the centre of whichever of the two bodies is round.
class WheelTool : public JointTool {
public:
    explicit WheelTool(ToolContext& context) : JointTool(context, JointType::Wheel) {}

private:
    Joint jointFor(const Draft& draft, const Ends& ends) override;
};

/// Spins the pressed body on the axle that it has, or else on a new pin. In a round body that pin is at the centre.
class MotorTool : public JointTool {
public:
    explicit MotorTool(ToolContext& context) : JointTool(context, JointType::Revolute) {}

private:
    Joint jointFor(const Draft& draft, const Ends& ends) override;
    std::optional<JointId> add(Draft& draft, const Ends& ends) override;
};

/// Makes a joint with an anchor at each end of the drag: a rod or a pulley.
class LinkTool : public JointTool {
public:
    using JointTool::JointTool;

protected:
    Joint jointFor(const Draft& draft, const Ends& ends) override;
    std::optional<JointId> add(Draft& draft, const Ends& ends) override;
};

class SpringTool : public LinkTool {
public:
    explicit SpringTool(ToolContext& context) : LinkTool(context, JointType::Distance) {}

private:
    Joint jointFor(const Draft& draft, const Ends& ends) override;
};

class GearTool : public JointTool {
public:
    explicit GearTool(ToolContext& context) : JointTool(context, JointType::Gear) {}

private:
    std::optional<JointId> add(Draft& draft, const Ends& ends) override;
};

} // namespace topple
