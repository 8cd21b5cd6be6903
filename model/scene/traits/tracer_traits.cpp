#include "model/scene/items/tracer.h"

#include "model/geometry/mapping.h"
#include "model/scene/items/property_rows.h"
#include "model/scene/look.h"

namespace topple {

std::vector<Property<Tracer>> Traits<Tracer>::properties() {
    using namespace rows;
    constexpr Section kTracer{"Tracer", 1};
    return {
        nameRow<Tracer>(kTracer).inColumn(1),
        bodyRow<Tracer>(1).tip("The body that it rides on"),
        row<&Tracer::strobe>("strobe", "Dot every", kTracer)
            .range(0.001, 1e6, Unit::Second)
            .inColumn(2)
            .tip("As a strobe light would show it. Leave it empty for no dots"),
        row<&Tracer::seconds>("seconds", "Lasts for", kTracer)
            .range(0.001, 1e6, Unit::Second)
            .inColumn(2)
            .tip("Leave it empty for a trail that stays"),
        row<&Tracer::color>("color", "Colour", kTracer).inColumn(2).tip("Leave it empty for its body's"),
        row<&Tracer::position>("position", "Position", kPlace)
            .within(kFar, Unit::Metre)
            .inColumn(2)
            .tip("From its body's origin"),
    };
}

Look Traits<Tracer>::look(const Tracer& tracer, const Scene&) {
    return {{{tracer.body, tracer.position}},
            {{.form = Figure::Form::Disc, .size = {0.9F}, .fill = Figure::Fill::Paper},
             {.form = Figure::Form::Disc, .size = {0.35F}}}};
}

void Traits<Tracer>::transform(Tracer& tracer, const Mapping& mapping) {
    tracer.position = mapping.ofPoint(tracer.position);
}

} // namespace topple
