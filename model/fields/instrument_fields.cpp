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

constexpr std::uint32_t kOfGates = 1U << int(GaugeType::Gate);
constexpr std::uint32_t kOfStopwatches = 1U << int(GaugeType::Stopwatch);
constexpr std::uint32_t kOfLines = ~(kOfGates | kOfStopwatches);

GateReading seenBy(const Gauge& gate, const WorldState& state) {
    return state.gates.contains(gate.id) ? state.gates.at(gate.id) : GateReading();
}

void addGateFields(Fields& fields) {
    const auto add = [&](const char* key, const char* label, Unit unit, const char* help,
                         float (*measure)(const Gauge&, const WorldState&)) {
        fields.push_back(
            instrumentReading<Gauge>(key, label, {.unit = unit, .types = kOfGates, .help = help}, measure));
    };
    add("speed", "Speed", Unit::MetrePerSecond, "The mean speed of the last body while it broke the beam",
        [](const Gauge& gate, const WorldState& state) { return float(seenBy(gate, state).speed); });
    add("time", "Time", Unit::Second, "When a gate's beam was last broken, or what a stopwatch shows",
        [](const Gauge& gauge, const WorldState& state) {
            return float(gauge.type == GaugeType::Gate ? seenBy(gauge, state).time : stopwatchTimeOf(gauge, state));
        });
    fields.back().variants.front().types |= kOfStopwatches;
    add("duration", "Duration", Unit::Second, "How long the last body broke the beam",
        [](const Gauge& gate, const WorldState& state) { return float(seenBy(gate, state).duration); });
    add("interval", "Interval", Unit::Second, "The time between the last two passages",
        [](const Gauge& gate, const WorldState& state) {
            return float(seenBy(gate, state).time - seenBy(gate, state).previous);
        });
    add("count", "Count", Unit::None, "How often the beam has been broken",
        [](const Gauge& gate, const WorldState& state) { return float(seenBy(gate, state).count); });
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
        "length", "Length", {.unit = Unit::Metre, .types = kOfLines},
        [](const Gauge& gauge, const WorldState& state) { return length(GaugeReading(gauge, state).way); }));
    ofGauges.push_back(instrumentReading<Gauge>(
        "angle", "Angle", {.unit = Unit::Radian, .types = kOfLines},
        [](const Gauge& gauge, const WorldState& state) { return GaugeReading(gauge, state).angle; }));
    addGateFields(ofGauges);
}

} // namespace topple
