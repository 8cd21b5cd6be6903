#include "model/edit/arrange/transforming.h"
#include "model/edit/joints/joining.h"
#include "model/edit/shapes/sketching.h"
#include "widgets/painting/readouts.h"
#include "widgets/tools/base/span_tool.h"
#include "widgets/tools/items/area_tool.h"
#include "widgets/tools/registry.h"

// These tools add forces, emitters and paths. Each chooses values that suit the zoom and the bodies, so that the effect
// shows at once.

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

/// The drag goes from a body in the direction of the push. A longer drag pushes harder.
class ThrustTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    Vec2 forceFor(const Span& span, BodyId body) const {
        const Vec2 weights = span.isClick() ? Vec2{0, 1.5F} : (span.to - span.from) / camera().metres(kPixelsPerWeight);
        return roundish(weights * (massOf(*workspace().design().bodies.find(body)).mass * kUsualGravity));
    }

    void finish(const Span& span) override {
        const BodyId body = context().dynamicBodyAt(span.from);
        if (body == kWorld)
            return context().refuse(tr("Begin a thrust on a dynamic body"));
        addItem(tr("Add Thrust"), [&](Draft& draft) {
            Force thrust{.anchor = span.from, .force = forceFor(span, body), .turnsWithBody = true};
            rehome(thrust, {}, body, draft.motionOf(body).pose());
            return draft.add(std::move(thrust));
        });
    }

    QString preview(Surface& surface, const Span& span) override {
        const BodyId body = context().dynamicBodyAt(span.from);
        surface.arrow(camera().toScreen(span.from), camera().toScreen(span.to), accentStyle().edge);
        return body == kWorld ? QString() : tr("%L1 N").arg(roundish(length(forceFor(span, body))));
    }
};

/// The drag goes from the attractor to where it pulls as hard as the Earth.
class AttractorTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    float reachOf(const Span& span) const {
        return span.isClick() ? float(camera().gridStep() * 6) : distance(span.from, span.to);
    }

    void finish(const Span& span) override {
        const BodyId body = context().bodyAt(span.from, 0);
        addItem(tr("Add Attractor"), [&](Draft& draft) {
            Force attractor{.type = ForceType::Attractor,
                            .anchor = span.from,
                            .strength = roundish(kUsualGravity * reachOf(span) * reachOf(span))};
            rehome(attractor, {}, body, draft.motionOf(body).pose());
            return draft.add(std::move(attractor));
        });
    }

    QString preview(Surface& surface, const Span& span) override {
        surface.disc(camera().toScreen(span.from), reachOf(span) * camera().scale, {0, accentStyle().edge});
        return tr("%L1 m/s² at %2").arg(kUsualGravity).arg(metresReadout(reachOf(span)));
    }
};

class BuoyancyZoneTool : public AreaTool {
public:
    using AreaTool::AreaTool;

private:
    Vec2 reachOfClick() const override { return {5, 2}; }

    // At this density, newly drawn bodies float half submerged.
    void addArea(const Points& outline) override {
        addItem(tr("Add Buoyancy Zone"), [&](Draft& draft) {
            return draft.add(Force{.type = ForceType::Fluid, .points = outline, .density = 2 * Shape().density});
        });
    }
};

/// The drag goes along the velocity, from the emitter's place or from the body that is to be its template.
class EmitterTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    void finish(const Span& span) override {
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

    QString preview(Surface& surface, const Span& span) override {
        const Vec2 velocity = roundish((span.to - span.from) / kEmitterDragSeconds);
        paintFlight(surface, span.from, velocity);
        return tr("%L1 m/s").arg(roundish(length(velocity)));
    }
};

/// The drag goes from a body to where it turns back.
class PathTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    void finish(const Span& span) override {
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

    QString preview(Surface& surface, const Span& span) override {
        if (const Body* body = workspace().design().bodies.find(context().bodyAt(span.from))) {
            Body moved = *body;
            moved.start = *context().state().motionOf(moved.id);
            moved.start.position += span.to - span.from;
            paintPreview(surface, moved);
        }
        surface.dashedLine(camera().toScreen(span.from), camera().toScreen(span.to), accentStyle().edge);
        return metresReadout(distance(span.from, span.to));
    }
};

} // namespace

ToolList forceTools() {
    return {{"thrust", tr("Thrust"), Qt::SHIFT | Qt::Key_T,
             tr("Drag from a body the way it should be pushed; farther is harder"), makeTool<ThrustTool>},
            {"attractor", tr("Attractor"), Qt::SHIFT | Qt::Key_A,
             tr("Click a body or empty space, or drag to where it should pull at 10 m/s²"), makeTool<AttractorTool>},
            {"fluid", tr("Buoyancy Zone"), Qt::SHIFT | Qt::Key_W,
             tr("Drag from corner to corner, for a fixed zone that lifts and drags bodies. For air, lower its density"),
             makeTool<BuoyancyZoneTool>},
            {"emitter", tr("Emitter"), Qt::SHIFT | Qt::Key_E,
             tr("Drag from a body to throw copies of it, or from empty space to throw balls"), makeTool<EmitterTool>},
            {"path", tr("Path"), Qt::SHIFT | Qt::Key_P,
             tr("Drag from a body to where it should turn back; then drag the path's points with Select"),
             makeTool<PathTool>}};
}

} // namespace topple
