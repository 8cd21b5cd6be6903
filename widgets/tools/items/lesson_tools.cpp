#include "widgets/tools/items/lesson_tools.h"

#include "model/display/amounts.h"
#include "model/edit/arrange/transforming.h"
#include "model/edit/joints/joining.h"
#include "model/fields/controls.h"
#include "model/run/keys.h"
#include "model/workspace/qt_text.h"
#include "widgets/common/actions.h"
#include "widgets/painting/look_painter.h"
#include "widgets/painting/readouts.h"

#include <ranges>

namespace topple {
namespace {

BodyId movingBodyAt(ToolContext& context, Vec2 point) {
    return context.bodyAt(point, 4, &Body::moves);
}

} // namespace

void VelocityTool::press(const Pointer& pointer) {
    takeHold(movingBodyAt(context(), pointer.world), pointer, tr("Drag from a body that can move"));
}

Vec2 VelocityTool::velocityAt(Vec2 from, const Pointer& pointer) const {
    constexpr float kSpeedPerMetre = 4;
    const Vec2 arm = pointer.world - from;
    const float speed = context().snapLength(length(arm), pointer) * kSpeedPerMetre;
    return isDragged(pointer) ? tidied(rotated({speed, 0}, context().snapAngle(std::atan2(arm.y, arm.x), pointer)))
                              : Vec2();
}

void VelocityTool::release(const Pointer& pointer) {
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

void VelocityTool::paint(Surface& surface, const std::optional<Pointer>& pointer) {
    const std::optional<Vec2> from = center();
    if (!from || !pointer)
        return;
    const Vec2 velocity = velocityAt(*from, *pointer);
    surface.arrow(camera().toScreen(*from),
                  camera().toScreen(*from + normalized(velocity) * distance(*from, pointer->world)),
                  accentStyle().edge);
    paintAim(surface, *pointer, *from, velocity);
}

void TracerTool::finish(const Span& span) {
    const BodyId body = movingBodyAt(context(), span.from);
    if (body == kWorld)
        return context().refuse(tr("Put a tracer on a body that can move"));
    addItem(tr("Add Tracer"), [&](Draft& draft) {
        Tracer tracer{.position = span.to};
        rehome(tracer, {}, body, draft.motionOf(body).pose());
        return draft.add(std::move(tracer));
    });
}

QString TracerTool::preview(Surface& surface, const Span& span) {
    surface.disc(camera().toScreen(span.to), 4.5, accentStyle());
    return {};
}

Gauge GaugeTool::gaugeFor(const Span& span) const {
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

void GaugeTool::finish(const Span& span) {
    if (span.isClick())
        return context().refuse(tr("Drag along what is to be measured"));
    addItem(type_ == GaugeType::Ruler ? tr("Add Ruler") : tr("Add Protractor"),
            [&](Draft& draft) { return draft.add(gaugeFor(span)); });
}

QString GaugeTool::preview(Surface& surface, const Span& span) {
    const Gauge gauge = gaugeFor(span);
    const GaugeReading reading(gauge, context().state());
    paintLook(surface, Traits<Gauge>::look(gauge, workspace().design()), context().state(), camera(), theme(),
              Emphasis::Selected);
    return toQt(type_ == GaugeType::Ruler ? amountText(length(reading.way), Unit::Metre)
                                          : amountText(reading.angle, Unit::Radian));
}

ItemRef ControlTool::subjectAt(Vec2 point) const {
    std::vector<Selected> candidates = context().itemsAt(point);
    candidates.push_back(workspace().selected());
    for (const Selected& candidate : candidates) {
        if (candidate.size() == 1 && workspace().design().contains(candidate.refs().front()) &&
            std::ranges::count(referencesOf<Control>(), candidate.refs().front().kind, &PropertyInfo::target) > 0)
            return candidate.refs().front();
    }
    return {};
}

void ControlTool::finish(const Span& span) {
    constexpr double kLetterPixels = 15;
    auto* menu = new QMenu(&context().canvas);
    menu->setObjectName("controlMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [&](QMenu* into, const QString& name, const QString& text, Control control) {
        control.position = span.to;
        control.size = roundish(camera().metres(kLetterPixels));
        into->addAction(text,
                        [&workspace = workspace(), control] {
                            workspace.editAndSelect(tr("Add Control"),
                                                    [&](Draft& draft) { return Selected::of({draft.add(control)}); });
                        })
            ->setObjectName("control." + name);
    };
    const Scene& design = workspace().design();
    const FieldSource source{design, context().state(), When::Start};
    const auto offerFields = [&](QMenu* into, ItemRef item) {
        QMenu* ofShapes = item.kind == ItemKind::Body ? into->addMenu(tr("Size and Material")) : nullptr;
        for (const Field& field : fieldsOf(item.kind)) {
            const bool ofShape = field.key.starts_with("shape.");
            if (!isBindable(field, design, item) || findProperty(design.view, field.key) ||
                !field.infoFor(design, item) || field.read(source, item) == Value())
                continue;
            Control control = controlFor(field, item, source);
            if (ofShape)
                control.name = findField(ItemKind::Shape, toStd(toQt(field.key).mid(6)))->label;
            const bool isMaterial = field.key.ends_with("friction") || field.key.ends_with("restitution");
            const bool isArrow = field.key.starts_with("arrows.");
            offer(
                ofShape ? ofShapes : into, toQt(field.key),
                isArrow ? tr("Arrows: %1").arg(toQt(control.name))
                : isMaterial
                    ? (ofShape ? tr("%1 (mixes with what it touches)") : tr("%1 of everything")).arg(toQt(control.name))
                    : toQt(control.name),
                control);
        }
    };
    if (const ItemRef subject = subjectAt(span.from); subject != ItemRef())
        offerFields(menu->addMenu(literalMenuText(toQt(describe(subject, design)))), subject);
    offerFields(menu->addMenu(tr("World")), {});
    for (const QString& key : toQt(keysOf(design)).mid(0, 12))
        offer(menu, "key." + key, tr("Button for the Key %1").arg(literalMenuText(key)),
              {.name = toStd(key), .type = ControlType::Button, .key = toStd(key)});
    QMenu* free = menu->addMenu(tr("For Scripts"));
    offer(free, "slider", tr("Slider"), {.step = 0.01F});
    offer(free, "switch", tr("Switch"), {.type = ControlType::Switch});
    offer(free, "button", tr("Button"), {.type = ControlType::Button});
    menu->popup(context().canvas.mapToGlobal(camera().toScreen(span.to).toPoint()));
}

QString ControlTool::preview(Surface& surface, const Span& span) {
    surface.dashedLine(camera().toScreen(span.from), camera().toScreen(span.to), theme().accent.rgb());
    return tr("For %1").arg(toQt(describe(subjectAt(span.from), workspace().design())));
}

} // namespace topple
