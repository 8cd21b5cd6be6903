#include "widgets/tools/items/force_tools.h"

#include "model/edit/arrange/transforming.h"
#include "model/edit/joints/joining.h"
#include "model/edit/shapes/sketching.h"
#include "widgets/painting/readouts.h"

namespace topple {
namespace {

/// A thrust dragged this far equals its body's weight.
constexpr double kPixelsPerWeight = 60;
/// A copy would pass the end of the drag after this long.
constexpr float kEmitterDragSeconds = 0.4F;

using topple::roundish;

Vec2 roundish(Vec2 vector) {
    const float unit = vector == Vec2{} ? 1 : std::pow(10.0F, std::floor(std::log10(length(vector))) - 1);
    return {roundish(std::round(vector.x / unit) * unit), roundish(std::round(vector.y / unit) * unit)};
}

} // namespace

Vec2 ThrustTool::forceFor(const Span& span, BodyId body) const {
    const Vec2 weights = span.isClick() ? Vec2{0, 1.5F} : (span.to - span.from) / camera().metres(kPixelsPerWeight);
    return roundish(weights * (massOf(*workspace().design().bodies.find(body)).mass * kUsualGravity));
}

void ThrustTool::finish(const Span& span) {
    const BodyId body = context().dynamicBodyAt(span.from);
    if (body == kWorld)
        return context().refuse(tr("Begin a thrust on a dynamic body"));
    addItem(tr("Add Thrust"), [&](Draft& draft) {
        Force thrust{.anchor = span.from, .force = forceFor(span, body), .turnsWithBody = true};
        rehome(thrust, {}, body, draft.motionOf(body).pose());
        return draft.add(std::move(thrust));
    });
}

QString ThrustTool::preview(Surface& surface, const Span& span) {
    const BodyId body = context().dynamicBodyAt(span.from);
    surface.arrow(camera().toScreen(span.from), camera().toScreen(span.to), accentStyle().edge);
    return body == kWorld ? QString() : tr("%L1 N").arg(roundish(length(forceFor(span, body))));
}

float AttractorTool::reachOf(const Span& span) const {
    return span.isClick() ? float(camera().gridStep() * 6) : distance(span.from, span.to);
}

void AttractorTool::finish(const Span& span) {
    const BodyId body = context().bodyAt(span.from, 0);
    addItem(tr("Add Attractor"), [&](Draft& draft) {
        Force attractor{.type = ForceType::Attractor,
                        .anchor = span.from,
                        .strength = roundish(kUsualGravity * reachOf(span) * reachOf(span))};
        rehome(attractor, {}, body, draft.motionOf(body).pose());
        return draft.add(std::move(attractor));
    });
}

QString AttractorTool::preview(Surface& surface, const Span& span) {
    surface.disc(camera().toScreen(span.from), reachOf(span) * camera().scale, {0, accentStyle().edge});
    return tr("%L1 m/s² at %2").arg(kUsualGravity).arg(metresReadout(reachOf(span)));
}

Points FluidTool::outlineFor(const Span& span) const {
    const Vec2 half = span.isClick() ? Vec2{5, 2} * float(camera().gridStep()) : Vec2{};
    const Bounds box = Bounds::between(span.from - half, span.to + half);
    return {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
}

void FluidTool::finish(const Span& span) {
    addItem(tr("Add Fluid"), [&](Draft& draft) { // At this density, newly drawn bodies float half submerged.
        return draft.add(Force{.type = ForceType::Fluid, .points = outlineFor(span), .density = 2 * Shape().density});
    });
}

QString FluidTool::preview(Surface& surface, const Span& span) {
    const Points outline = outlineFor(span);
    paintPreview(surface, {.shapes = {Shape::polygon(outline)}});
    return sizeReadout(outline[2] - outline[0]);
}

void EmitterTool::finish(const Span& span) {
    const auto cell = float(camera().gridStep());
    BodyId templateId = context().dynamicBodyAt(span.from);
    addItem(tr("Add Emitter"), [&](Draft& draft) {
        if (templateId == kWorld)
            templateId = draft.add(drawnBody(Shape::circle(cell * 0.4F), span.from));
        const Vec2 place = draft.motionOf(templateId).position;
        draft.change(templateId, [](Body& body) { body.enabled = false; });
        return draft.add(Emitter{.templateId = templateId,
                                 .position = place,
                                 .rate = 2,
                                 .velocity = roundish((span.to - span.from) / kEmitterDragSeconds),
                                 .spread = roundish(cell / 2),
                                 .lifetime = 20});
    });
}

QString EmitterTool::preview(Surface& surface, const Span& span) {
    const Vec2 velocity = roundish((span.to - span.from) / kEmitterDragSeconds);
    paintFlight(surface, span.from, velocity);
    return tr("%L1 m/s").arg(roundish(length(velocity)));
}

void PathTool::finish(const Span& span) {
    const BodyId id = context().bodyAt(span.from);
    if (id == kWorld || span.isClick())
        return context().refuse(tr("Drag from a body to where it should go"));
    addItem(tr("Add Path"), [&](Draft& draft) {
        const Motion now = draft.motionOf(id);
        draft.change(id, [&](Body& body) {
            body.type = BodyType::Kinematic;
            body.start = {now.position, now.angle};
            body.path = {{now.position, now.position + span.to - span.from},
                         roundish(float(camera().gridStep() * 3)),
                         PathMode::PingPong};
        });
        draft.setMotion(id, PartialMotion::all({now.position, now.angle}));
        return id;
    });
}

QString PathTool::preview(Surface& surface, const Span& span) {
    if (const Body* body = workspace().design().bodies.find(context().bodyAt(span.from))) {
        Body moved = *body;
        moved.start = *context().state().motionOf(moved.id);
        moved.start.position += span.to - span.from;
        paintPreview(surface, moved);
    }
    surface.dashedLine(camera().toScreen(span.from), camera().toScreen(span.to), accentStyle().edge);
    return metresReadout(distance(span.from, span.to));
}

} // namespace topple
