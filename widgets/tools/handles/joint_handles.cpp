#include "widgets/tools/handles/handles.h"

#include "widgets/painting/readouts.h"

namespace topple {
namespace {

constexpr std::size_t kMostJointsWithHandles = 12;
constexpr double kLimitArcPixels = 44;
constexpr double kAxisKnobPixels = 64;
/// The handles of a limit that is off and was never set stand at this angle.
constexpr float kOfferedLimit = kPi / 4;

/// Builds the handles of one joint.
class JointHandleMaker {
public:
    JointHandleMaker(Handles& handles, ToolContext& context, const Draft& present, const Joint& joint)
        : handles_(handles), context_(context), present_(present), joint_(joint), a_(present.motionOf(joint.bodyA)),
          b_(present.motionOf(joint.bodyB)) {}

    void addAll() {
        using enum JointType;
        if (joint_.type == Gear)
            return;
        if (joint_.type == Motor) {
            addPoint(a_.transform().toWorld(joint_.linearOffset),
                     [](Joint& joint, const Poses& poses, Vec2 point) { joint.linearOffset = poses.a.toLocal(point); });
            return;
        }
        addAnchors();
        if (joint_.type == Revolute)
            addLimitArc();
        if (joint_.type == Prismatic || joint_.type == Wheel)
            addAxis();
    }

private:
    struct Poses {
        Transform a;
        Transform b;
    };
    using Change = std::function<QString(Joint&, const Poses&, const Pointer&)>;

    void add(Vec2 position, Handle::Look look, const QString& title, const Change& change) {
        const auto drag = [id = joint_.id, change](Draft& draft, const Pointer& pointer) {
            QString label;
            draft.change(id, [&](Joint& joint) {
                label = change(
                    joint, {draft.motionOf(joint.bodyA).transform(), draft.motionOf(joint.bodyB).transform()}, pointer);
            });
            return label;
        };
        handles_.points.push_back({position, look, title, drag, false});
    }

    /// A rod, spring or rope keeps the stretch or slack that it had.
    void addPoint(Vec2 position, const std::function<void(Joint&, const Poses&, Vec2)>& place) {
        add(position, Handle::Look::Round, tr("Move Anchor"),
            [&context = context_, place](Joint& joint, const Poses& poses, const Pointer& pointer) {
                const auto spans = [&] {
                    const Vec2 a = poses.a.toWorld(joint.anchorA);
                    const Vec2 b = poses.b.toWorld(joint.anchorB);
                    return std::array{distance(a, b), distance(a, joint.groundAnchorA),
                                      distance(b, joint.groundAnchorB)};
                };
                const auto before = spans();
                const Vec2 point = context.snap(pointer);
                place(joint, poses, point);
                const auto after = spans();
                const auto grow = [&](float& size, int span) {
                    size = std::max(0.0F, size + after[span] - before[span]);
                };
                if (joint.type == JointType::Distance) {
                    grow(joint.length, 0);
                    grow(joint.maxLength, 0);
                    joint.minLength = std::min(joint.minLength, joint.maxLength);
                    return metresReadout(joint.length);
                }
                if (joint.type == JointType::Pulley) {
                    grow(joint.lengthA, 1);
                    grow(joint.lengthB, 2);
                }
                return placeReadout(point);
            });
        Handle& handle = handles_.points.back();
        handle.drag = [drag = handle.drag, ends = std::array{joint_.bodyA, joint_.bodyB}](Draft& draft,
                                                                                          const Pointer& pointer) {
            draft.keepAssembled(ends);
            return drag(draft, pointer);
        };
    }

    void addAnchors() {
        const Vec2 a = a_.transform().toWorld(joint_.anchorA);
        const Vec2 b = b_.transform().toWorld(joint_.anchorB);
        const bool hangs = joint_.type == JointType::Distance || joint_.type == JointType::Pulley;
        if (!hangs && distance(a, b) < context_.camera.metres(10)) {
            addPoint(b, [](Joint& joint, const Poses& poses, Vec2 point) {
                joint.anchorA += poses.a.unrotate(point - poses.b.toWorld(joint.anchorB));
                joint.anchorB = poses.b.toLocal(point);
            });
            return;
        }
        addPoint(a, [](Joint& joint, const Poses& poses, Vec2 point) { joint.anchorA = poses.a.toLocal(point); });
        addPoint(b, [](Joint& joint, const Poses& poses, Vec2 point) { joint.anchorB = poses.b.toLocal(point); });
        if (joint_.type != JointType::Pulley)
            return;
        for (Vec2 Joint::* ground : {&Joint::groundAnchorA, &Joint::groundAnchorB})
            addPoint(joint_.*ground, [ground](Joint& joint, const Poses&, Vec2 point) { joint.*ground = point; });
    }

    std::pair<float, float> shownLimits(float offered) const {
        const bool unset = !joint_.enableLimit && joint_.lowerLimit == joint_.upperLimit;
        return unset ? std::pair{-offered, offered} : std::pair{joint_.lowerLimit, joint_.upperLimit};
    }

    /// Dragging either end switches the limit on. `read` gives the pointer's value, near the one that the end had.
    void addLimits(float offered, const std::function<Vec2(float)>& positionOf,
                   const std::function<float(const Poses&, const Pointer&, float)>& read, QString (*label)(float)) {
        const std::pair limits = shownLimits(offered);
        const float lower = limits.first;
        const float upper = limits.second;
        for (const bool isLower : {false, true}) {
            add(positionOf(isLower ? lower : upper), joint_.enableLimit ? Handle::Look::Square : Handle::Look::Faint,
                tr("Set Limit"), [=](Joint& joint, const Poses& poses, const Pointer& pointer) {
                    const float value = read(poses, pointer, isLower ? lower : upper);
                    const float other = isLower ? upper : lower;
                    joint.enableLimit = true;
                    joint.lowerLimit = std::min(value, other);
                    joint.upperLimit = std::max(value, other);
                    return tr("%1 to %2").arg(label(joint.lowerLimit), label(joint.upperLimit));
                });
        }
    }

    /// The arc is swept by a needle from the pin towards the middle of body B.
    void addLimitArc() {
        const Body* limb = present_.scene.bodies.find(joint_.bodyB);
        Vec2 needle = limb ? massOf(*limb).center - joint_.anchorB : Vec2{};
        if (length(needle) < 1e-3F)
            needle = {1, 0};
        const float zero = joint_.referenceAngle + std::atan2(needle.y, needle.x);
        const Vec2 pin = a_.transform().toWorld(joint_.anchorA);
        const float radius = context_.camera.metres(kLimitArcPixels);
        const auto positionOf = [&](float angle) { return pin + rotated({radius, 0}, a_.angle + zero + angle); };
        addLimits(
            kOfferedLimit, positionOf,
            [&context = context_, anchor = joint_.anchorA, zero](const Poses& poses, const Pointer& pointer,
                                                                 float was) {
                const Vec2 arm = poses.a.toLocal(pointer.world) - anchor;
                return context.snapAngle(was + std::remainder(std::atan2(arm.y, arm.x) - zero - was, 2 * kPi), pointer);
            },
            degreesReadout);
        handles_.guides.push_back({pin, positionOf(b_.angle - a_.angle - joint_.referenceAngle)});
        constexpr int kSegments = 48;
        const auto [lower, upper] = shownLimits(kOfferedLimit);
        Points sector{pin};
        for (int i = 0; i <= kSegments; ++i)
            sector.push_back(positionOf(lower + std::min(upper - lower, 2 * kPi) * float(i) / kSegments));
        if (joint_.enableLimit)
            handles_.sectors.push_back(std::move(sector));
        else
            handles_.guides.emplace_back(sector.begin() + 1, sector.end());
    }

    void addAxis() {
        const Vec2 anchor = joint_.anchorA;
        const Vec2 axis = normalized(joint_.axis);
        const auto positionOf = [&](float travel) { return a_.transform().toWorld(anchor + axis * travel); };
        const float knob =
            std::max(context_.camera.metres(kAxisKnobPixels), joint_.upperLimit + context_.camera.metres(24));
        handles_.guides.push_back({positionOf(0), positionOf(knob)});
        add(positionOf(knob), Handle::Look::Round, tr("Turn Axis"),
            [&context = context_](Joint& joint, const Poses& poses, const Pointer& pointer) {
                const Vec2 arm = pointer.world - poses.a.toWorld(joint.anchorA);
                const float angle = context.snapAngle(std::atan2(arm.y, arm.x), pointer);
                joint.axis = poses.a.unrotate(rotated({1, 0}, angle));
                return degreesReadout(angle);
            });
        addLimits(
            context_.camera.metres(kAxisKnobPixels / 2), positionOf,
            [&context = context_, anchor, axis](const Poses& poses, const Pointer& pointer, float) {
                return dot(poses.a.toLocal(context.snap(pointer)) - anchor, axis);
            },
            metresReadout);
    }

    Handles& handles_;
    ToolContext& context_;
    const Draft& present_;
    const Joint& joint_;
    Motion a_;
    Motion b_;
};

} // namespace

void addJointHandles(Handles& handles, ToolContext& context) {
    const std::set<JointId>& joints = context.workspace.selected().joints;
    if (joints.size() > kMostJointsWithHandles)
        return;
    const Draft present = context.currentDraft();
    for (const JointId id : joints)
        JointHandleMaker(handles, context, present, *present.scene.joints.find(id)).addAll();
}

} // namespace topple
