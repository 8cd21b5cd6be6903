#include "model/display/amounts.h"
#include "model/edit/arrange/naming.h"
#include "model/edit/arrange/transforming.h"
#include "model/edit/joints/joining.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/actions.h"
#include "widgets/common/layouts.h"
#include "widgets/painting/look_painter.h"
#include "widgets/painting/readouts.h"
#include "widgets/tools/base/aim_tool.h"
#include "widgets/tools/base/span_tool.h"
#include "widgets/tools/items/control_menu.h"
#include "widgets/tools/registry.h"

#include <ranges>

namespace topple {
namespace {

BodyId movingBodyAt(ToolContext& context, Vec2 point) {
    return context.bodyAt(point, 4, &Body::moves);
}

/// Sets a body's velocity, and shows its arrow.
class VelocityTool : public AimTool {
public:
    using AimTool::AimTool;

    void press(const Pointer& pointer) override {
        takeHold(movingBodyAt(context(), pointer.world), pointer, tr("Drag from a body that can move"));
    }

    void release(const Pointer& pointer) override {
        if (const std::optional<Vec2> from = center(); from && workspace().design().bodies.contains(body_)) {
            const Vec2 velocity = velocityAt(*from, pointer);
            addItem(tr("Set Velocity"), [&](Draft& draft) {
                draft.setMotion(body_, {.velocityX = velocity.x, .velocityY = velocity.y});
                draft.scene.metadata.change(body_,
                                            [](EditorMetadata& itemMetadata) { itemMetadata.arrows.velocity = true; });
                return body_;
            });
        }
        cancel();
    }

    void paint(Surface& surface, const std::optional<Pointer>& pointer) override {
        const std::optional<Vec2> from = center();
        if (!from || !pointer)
            return;
        const Vec2 velocity = velocityAt(*from, *pointer);
        surface.arrow(camera().toScreen(*from),
                      camera().toScreen(*from + normalized(velocity) * distance(*from, pointer->world)),
                      accentStyle().edge);
        paintAim(surface, *pointer, *from, velocity);
    }

private:
    Vec2 velocityAt(Vec2 from, const Pointer& pointer) const {
        constexpr float kSpeedPerMetre = 4;
        const Vec2 arm = pointer.world - from;
        const float speed = context().snapLength(length(arm), pointer) * kSpeedPerMetre;
        return isDragged(pointer) ? tidied(rotated({speed, 0}, context().snapAngle(std::atan2(arm.y, arm.x), pointer)))
                                  : Vec2();
    }
};

class TracerTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    void finish(const Span& span) override {
        const BodyId body = movingBodyAt(context(), span.from);
        if (body == kWorld)
            return context().refuse(tr("Put a tracer on a body that can move"));
        addItem(tr("Add Tracer"), [&](Draft& draft) {
            Tracer tracer{.position = span.to};
            rehome(tracer, {}, body, draft.motionOf(body).pose());
            return draft.add(std::move(tracer));
        });
    }

    QString preview(Surface& surface, const Span& span) override {
        surface.disc(camera().toScreen(span.to), 4.5, accentStyle());
        return {};
    }
};

/// Adds a ruler or a protractor, whose ends stick to the moving bodies under them.
class GaugeTool : public SpanTool {
public:
    GaugeTool(ToolContext& context, GaugeType type) : SpanTool(context), type_(type) {}

private:
    Gauge gaugeFor(const Span& span) const {
        Gauge gauge{.type = type_, .from = span.from, .to = span.to};
        BodyId first = span.free ? kWorld : movingBodyAt(context(), span.from);
        BodyId second = span.free ? kWorld : movingBodyAt(context(), span.to);
        if (type_ == GaugeType::Ruler && second == kWorld && first != kWorld) {
            std::swap(first, second);
            std::swap(gauge.from, gauge.to);
        }
        if (second != kWorld && second != first)
            gauge.target = second;
        // The angle of something that hangs is measured from straight down.
        if (const Vec2 way = gauge.to - gauge.from; type_ == GaugeType::Protractor)
            gauge.base = gauge.target && -way.y > std::abs(way.x) / 2 ? -kPi / 2 : way.x < 0 ? kPi : 0;
        rehome(gauge, {}, first, context().currentDraft().motionOf(first).pose());
        return gauge;
    }

    void finish(const Span& span) override {
        if (span.isClick())
            return context().refuse(tr("Drag along what is to be measured"));
        addItem(type_ == GaugeType::Ruler ? tr("Add Ruler") : tr("Add Protractor"),
                [&](Draft& draft) { return draft.add(gaugeFor(span)); });
    }

    QString preview(Surface& surface, const Span& span) override {
        const Gauge gauge = gaugeFor(span);
        const GaugeReading reading(gauge, context().state());
        paintLook(surface, Traits<Gauge>::look(gauge, workspace().design()), context().state(), camera(), theme(),
                  Emphasis::Selected);
        return toQt(type_ == GaugeType::Ruler ? amountText(length(reading.way), Unit::Metre)
                                              : amountText(reading.angle, Unit::Radian));
    }

    GaugeType type_;
};

/// Asks what the new control is to set: a property of what the drag began on, of the selection, or of the world.
class ControlTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    ItemRef subjectAt(Vec2 point) const {
        std::vector<Selected> candidates = context().itemsAt(point);
        // A string ends in the middle of its load, and can be picked anywhere else along its length.
        const std::vector<BodyId> bodies = context().bodiesAt(point);
        std::erase_if(candidates, [&](const Selected& each) {
            const bool isJoint = each.size() == 1 && each.refs().front().kind == ItemKind::Joint;
            const Joint* joint = isJoint ? workspace().design().find<Joint>(each.refs().front()) : nullptr;
            return joint && (joint->type == JointType::Distance || joint->type == JointType::Pulley) &&
                   std::ranges::any_of(bodies, [joint](BodyId id) { return id == joint->bodyA || id == joint->bodyB; });
        });
        candidates.push_back(workspace().selected());
        for (const Selected& candidate : candidates) {
            if (candidate.size() == 1 && workspace().design().contains(candidate.refs().front()) &&
                std::ranges::count(referencesOf<Control>(), candidate.refs().front().kind, &PropertyInfo::target) > 0)
                return candidate.refs().front();
        }
        return {};
    }

    void finish(const Span& span) override {
        constexpr double kLetterPixels = 15;
        auto* menu = deletedOnClose(named("controlMenu", new QMenu(&context().canvas)));
        fillControlMenu(*menu, workspace(), subjectAt(span.from), span.to, roundish(camera().metres(kLetterPixels)));
        menu->popup(context().canvas.mapToGlobal(camera().toScreen(span.to).toPoint()));
    }

    QString preview(Surface& surface, const Span& span) override {
        surface.dashedLine(camera().toScreen(span.from), camera().toScreen(span.to), theme().accent.rgb());
        return tr("For %1").arg(toQt(displayNameOf(subjectAt(span.from), workspace().design())));
    }
};

} // namespace

ToolList lessonTools() {
    return {{"velocity", tr("Velocity"), Qt::SHIFT | Qt::Key_V,
             tr("Drag from a body the way it should move; a click stops it"), makeTool<VelocityTool>},
            {"tracer", tr("Tracer"), Qt::SHIFT | Qt::Key_L, tr("Click the point of a body that should leave a trail"),
             makeTool<TracerTool>},
            {"control", tr("Control"), Qt::SHIFT | Qt::Key_B,
             tr("Drag from a body or a joint to where its slider or switch should be, or click for the world's"),
             makeTool<ControlTool>},
            {"ruler", tr("Ruler"), Qt::SHIFT | Qt::Key_R,
             tr("Drag from end to end. They stick to moving bodies, unless Ctrl is held"),
             makeTool<GaugeTool, GaugeType::Ruler>},
            {"protractor", tr("Protractor"), Qt::SHIFT | Qt::Key_O,
             tr("Drag from the corner along the slope, or to a body whose direction it should follow"),
             makeTool<GaugeTool, GaugeType::Protractor>}};
}

} // namespace topple
