#include "model/scene/items/gauge.h"

#include "model/geometry/mapping.h"
#include "model/scene/items/property_rows.h"
#include "model/scene/look.h"

namespace topple {

std::vector<Property<Gauge>> Traits<Gauge>::properties() {
    using namespace rows;
    static constexpr std::array<std::string_view, 2> kTypes{"ruler", "protractor"};
    constexpr Section kGauge{"Gauge", 1};
    return {
        nameRow<Gauge>(kGauge).inColumn(1),
        typeRow<Gauge>(kTypes),
        bodyRow<Gauge>(2, kGauge),
        row<&Gauge::target>("target", "Ends on", kGauge).inColumn(2).tip("A body whose origin its end follows"),
        row<&Gauge::base>("base", "Counts from", kGauge)
            .tip("The direction that reads 0")
            .only(GaugeType::Protractor)
            .within(kFar, Unit::Radian),
        row<&Gauge::from>("from", "From", kGauge).within(kFar, Unit::Metre),
        row<&Gauge::to>("to", "To", kGauge).within(kFar, Unit::Metre),
    };
}

Look Traits<Gauge>::look(const Gauge& gauge, const Scene&) {
    using enum Figure::Form;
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
