#include "model/scene/items/gauge.h"

#include "model/geometry/mapping.h"
#include "model/scene/items/property_rows.h"
#include "model/scene/look.h"
#include "model/scene/scene.h"

namespace topple {

std::vector<Property<Gauge>> Traits<Gauge>::properties() {
    using namespace rows;
    static constexpr std::array<std::string_view, 4> kTypes{"ruler", "protractor", "gate", "stopwatch"};
    constexpr Section kGauge{"Gauge", 1};
    return {
        nameRow<Gauge>(kGauge).inColumn(1),
        typeRow<Gauge>(kTypes),
        bodyRow<Gauge>(2, kGauge),
        row<&Gauge::target>("target", "Ends on", kGauge)
            .only(GaugeType::Ruler, GaugeType::Protractor)
            .inColumn(2)
            .tip("A body whose origin its end follows"),
        row<&Gauge::base>("base", "Counts from", kGauge)
            .tip("The direction that reads 0")
            .only(GaugeType::Protractor)
            .within(kFar, Unit::Radian),
        row<&Gauge::start>("start", "Starts at", kGauge)
            .since(3)
            .only(GaugeType::Stopwatch)
            .tip("A gate. Without one it starts with the run"),
        row<&Gauge::stop>("stop", "Stops at", kGauge)
            .since(3)
            .only(GaugeType::Stopwatch)
            .tip("A gate. The one that starts it stops it at its second passage"),
        row<&Gauge::from>("from", "From", kGauge).within(kFar, Unit::Metre),
        row<&Gauge::to>("to", "To", kGauge).except(GaugeType::Stopwatch).within(kFar, Unit::Metre),
    };
}

Problems Traits<Gauge>::problems(const Gauge& gauge, const Scene& scene) {
    Problems problems;
    for (const auto& [key, id] : {std::pair{"start", gauge.start}, {"stop", gauge.stop}}) {
        const Gauge* named = id && gauge.type == GaugeType::Stopwatch ? scene.find<Gauge>(*id) : nullptr;
        if (named && named->type != GaugeType::Gate)
            problems.push_back({key, describe(*named) + " is no gate"});
    }
    return problems;
}

Look Traits<Gauge>::look(const Gauge& gauge, const Scene&) {
    using enum Figure::Form;
    if (gauge.type == GaugeType::Gate)
        return {{{gauge.body, gauge.from}, {gauge.body, gauge.to}},
                {{.form = Line, .last = 1, .weight = 0.8F, .color = Color::fromRgb(0xE5484D)},
                 {.form = Box, .size = {1.3F, 1.3F}, .upright = true},
                 {.form = Box, .first = 1, .last = 1, .size = {1.3F, 1.3F}, .upright = true}}};
    if (gauge.type == GaugeType::Stopwatch)
        return {{{gauge.body, gauge.from}, {gauge.body, gauge.from, {1.2F, 1.6F}}, {gauge.body, gauge.from, {0, 3.6F}}},
                {{.form = Box, .first = 2, .last = 2, .size = {0.9F, 0.6F}},
                 {.form = Disc, .size = {3}, .fill = Figure::Fill::Paper},
                 {.form = Line, .last = 1}}};
    return {{{gauge.body, gauge.from}, gauge.target ? Spot{*gauge.target} : Spot{gauge.body, gauge.to}},
            {{.form = gauge.type == GaugeType::Ruler ? Scale : Dashes, .last = 1}, {.form = Disc, .size = {0.5F}}}};
}

void Traits<Gauge>::transform(Gauge& gauge, const Mapping& mapping) {
    gauge.from = mapping.ofPoint(gauge.from);
    gauge.to = mapping.ofPoint(gauge.to);
    if (gauge.type == GaugeType::Protractor)
        gauge.base = mapping.ofAngle(gauge.base) + (mapping.factors.x < 0 ? kPi : 0);
}

} // namespace topple
