#include "model/edit/arrange/naming.h"
#include "model/edit/roundish.h"
#include "model/edit/shapes/sketching.h"
#include "model/geometry/track_parts.h"
#include "model/workspace/qt_text.h"
#include "widgets/painting/look_painter.h"
#include "widgets/painting/readouts.h"
#include "widgets/style/theme.h"
#include "widgets/tools/base/span_tool.h"
#include "widgets/tools/registry.h"

namespace topple {
namespace {

class GateTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    static Gauge gateFor(const Span& span) { return {.type = GaugeType::Gate, .from = span.from, .to = span.to}; }

    void finish(const Span& span) override {
        if (span.isClick())
            return context().refuse(tr("Drag the beam across the way that bodies will take"));
        addItem(tr("Add Light Gate"), [&](Draft& draft) { return draft.add(gateFor(span)); });
    }

    QString preview(Surface& surface, const Span& span) override {
        paintLook(surface, Traits<Gauge>::look(gateFor(span), workspace().design()), context().state(), camera(),
                  theme(), Emphasis::Selected);
        return metresReadout(distance(span.from, span.to));
    }
};

/// A stopwatch runs from the gate that is nearest to the press to the one that is nearest to the release.
class StopwatchTool : public SpanTool {
public:
    using SpanTool::SpanTool;

private:
    std::optional<GaugeId> gateNearest(Vec2 point) const {
        std::optional<GaugeId> nearest;
        float least = std::numeric_limits<float>::max();
        for (const Gauge& gauge : ofKind<Gauge>(workspace().design())) {
            const Vec2 middle = context().state().transformOf(gauge.body).toWorld((gauge.from + gauge.to) / 2);
            if (gauge.type == GaugeType::Gate && distance(middle, point) < least)
                std::tie(nearest, least) = std::pair(gauge.id, distance(middle, point));
        }
        return nearest;
    }

    Gauge stopwatchFor(const Span& span) const {
        return {.type = GaugeType::Stopwatch,
                .from = (span.from + span.to) / 2,
                .start = span.isClick() ? std::nullopt : gateNearest(span.from),
                .stop = gateNearest(span.to)};
    }

    void finish(const Span& span) override {
        addItem(tr("Add Stopwatch"), [&](Draft& draft) { return draft.add(stopwatchFor(span)); });
    }

    QString preview(Surface& surface, const Span& span) override {
        surface.dashedLine(camera().toScreen(span.from), camera().toScreen(span.to), theme().accent.rgb());
        const Gauge watch = stopwatchFor(span);
        const auto nameOf = [&](std::optional<GaugeId> gate, const QString& otherwise) {
            return gate ? toQt(displayNameOf(*gate, workspace().design())) : otherwise;
        };
        return tr("From %1 to %2").arg(nameOf(watch.start, tr("the start")), nameOf(watch.stop, tr("now")));
    }
};

/// Lays a ramp from the press down to the height of the release, where it levels out.
class TrackTool : public SpanTool {
public:
    TrackTool(ToolContext& context, bool hasLoop) : SpanTool(context), hasLoop_(hasLoop) {}

private:
    std::optional<Body> trackFor(const Span& span) const {
        const auto [top, foot] =
            span.from.y < span.to.y ? std::pair(span.to, span.from) : std::pair(span.from, span.to);
        const double height = top.y - foot.y;
        if (height < camera().metres(10))
            return std::nullopt;
        const double side = foot.x < top.x ? -1 : 1;
        const double slope = std::atan2(height, std::abs(foot.x - top.x));
        const double radius = roundish(float(height / 3));
        const double ramp = (height - radius * (1 - std::cos(slope))) / std::sin(slope);
        TrackParts track{side > 0 ? -slope : slope - kPi, {{ramp, 0}, {radius, side * slope}, {2 * radius, 0}}};
        if (hasLoop_)
            track.parts.insert(track.parts.end(), {{radius, side * 2 * std::numbers::pi}, {3 * radius, 0}});
        return trackBody(track, top);
    }

    void finish(const Span& span) override {
        if (const std::optional<Body> track = trackFor(span))
            addBody(tr("Add Track"), *track);
        else
            context().refuse(tr("Drag from the top of the ramp to its foot"));
    }

    QString preview(Surface& surface, const Span& span) override {
        const std::optional<Body> track = trackFor(span);
        std::vector<QPointF> line;
        for (const Vec2 point : track ? track->shapes.front().points : Points())
            line.push_back(camera().toScreen(track->start.transform().toWorld(point)));
        surface.polyline(line, theme().accent.rgb(), 2);
        return tr("%1 high").arg(metresReadout(std::abs(span.from.y - span.to.y)));
    }

    bool hasLoop_;
};

} // namespace

ToolList labTools() {
    const QString ramp =
        tr("Drag from the top of the ramp to its foot. Then type its parts and radii in the inspector");
    return {
        {"gate",
         tr("Gate (Light Beam)"),
         {},
         tr("Drag its beam across the way that bodies will take"),
         makeTool<GateTool>},
        {"stopwatch",
         tr("Stopwatch"),
         {},
         tr("Drag from the gate that starts it to the gate that stops it. A click makes one that starts with the run"),
         makeTool<StopwatchTool>},
        {"track", tr("Track"), {}, ramp, makeTool<TrackTool, false>},
        {"loop", tr("Track with a Loop"), {}, ramp, makeTool<TrackTool, true>}};
}

} // namespace topple
