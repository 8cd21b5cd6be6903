#pragma once

#include "model/scene/properties/extras.h"
#include "model/scene/properties/traits.h"

namespace topple {

enum class GaugeId : std::uint32_t {};
enum class GaugeType : std::uint8_t { Ruler, Protractor, Gate, Stopwatch };

/// Measures the length or the direction of a line, the bodies that cross it, or the time between two gates.
struct Gauge {
    GaugeId id{};
    std::string name;
    GaugeType type = GaugeType::Ruler;
    BodyId body = kWorld;
    Vec2 from; ///< These three are in the body's frame.
    Vec2 to{1, 0};
    float base = 0;               ///< The direction from which a protractor counts.
    std::optional<BodyId> target; ///< Its origin takes the place of `to`.
    Extras extras;

    /// The gates whose first passages start and stop a stopwatch. Without the first it starts with the run.
    std::optional<GaugeId> start;
    std::optional<GaugeId> stop;

    bool operator==(const Gauge&) const = default;
};

template <>
struct Traits<Gauge> {
    static constexpr KindInfo info{
        .one = "gauge", .many = "gauges", .limit = 256, .fileVersion = 2, .affectsRun = false};
    static std::vector<Property<Gauge>> properties();
    static Problems problems(const Gauge& gauge, const Scene& scene);
    static Look look(const Gauge& gauge, const Scene& scene);
    static void transform(Gauge& gauge, const Mapping& mapping);
};

} // namespace topple
