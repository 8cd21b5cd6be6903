#include "model/edit/joints/gearing.h"
#include "widgets/tools/base/span_tool.h"
#include "widgets/tools/registry.h"

namespace topple {
namespace {

/// The drag goes from a gear's centre to its rim, or along a rack.
class TeethTool : public SpanTool {
public:
    TeethTool(ToolContext& context, bool drawsRacks) : SpanTool(context), drawsRacks_(drawsRacks) {}

private:
    GearPlan planFor(const Draft& draft, const Span& span) const {
        const auto module = float(roundedUp(camera().metres(3.5)));
        const Vec2 usual = span.isClick() ? Vec2{8 * module, 0} : Vec2{};
        return drawsRacks_ ? planRack(draft, span.from - usual * 2, span.to + usual * 2, module)
                           : planGear(draft, span.from, distance(span.from, span.to + usual), module);
    }

    void finish(const Span& span) override {
        addItem(drawsRacks_ ? tr("Add Rack") : tr("Add Gear"),
                [&](Draft& draft) { return addPlanned(draft, planFor(draft, span)); });
    }

    QString preview(Surface& surface, const Span& span) override {
        const GearPlan plan = planFor(context().currentDraft(), span);
        paintPreview(surface, plan.body);
        return (plan.mate == kWorld ? tr("%1 teeth")
                : plan.sharesAxle   ? tr("%1 teeth, on the same axle")
                                    : tr("%1 teeth, in mesh"))
            .arg(plan.teeth);
    }

    bool drawsRacks_;
};

} // namespace

ToolList gearTools() {
    return {{"cog",
             tr("Gear"),
             {},
             tr("Drag from its centre until it touches another gear. Begin on a gear's centre to share its axle"),
             makeTool<TeethTool, false>},
            {"rack",
             tr("Rack"),
             {},
             tr("Drag along the edge of a gear, for a toothed bar that it drives"),
             makeTool<TeethTool, true>}};
}

} // namespace topple
