#include "model/fields/own_fields.h"

namespace topple {
namespace {

/// A reading of a tracer or a gauge. These do not affect the run, and so are measured as the design has them.
template <class Item>
Field instrumentReading(const char* key, const std::string& label, PropertyInfo info,
                        float (*measure)(const Item&, const WorldState&)) {
    info.section = kReadingsSection;
    info.column = 3;
    return {kKindOf<Item>, key, label, {info}, true, [measure](const FieldSource& source, ItemRef ref) {
                return Value(source.now.scene.contains(ref) ? measure(*source.design.find<Item>(ref), source.now)
                                                            : kNotMeasured);
            }};
}

template <float Vec2::* Axis>
float placeOfTracer(const Tracer& tracer, const WorldState& state) {
    return state.transformOf(tracer.body).toWorld(tracer.position).*Axis;
}

} // namespace

void addInstrumentFields(Fields& ofTracers, Fields& ofGauges) {
    ofTracers.push_back(instrumentReading<Tracer>("x", "x", {.unit = Unit::Metre}, placeOfTracer<&Vec2::x>));
    ofTracers.push_back(instrumentReading<Tracer>("y", "y", {.unit = Unit::Metre}, placeOfTracer<&Vec2::y>));
    ofGauges.push_back(instrumentReading<Gauge>(
        "length", "Length", {.unit = Unit::Metre},
        [](const Gauge& gauge, const WorldState& state) { return length(GaugeReading(gauge, state).way); }));
    ofGauges.push_back(instrumentReading<Gauge>(
        "angle", "Angle", {.unit = Unit::Radian},
        [](const Gauge& gauge, const WorldState& state) { return GaugeReading(gauge, state).angle; }));
}

} // namespace topple
