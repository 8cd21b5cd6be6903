#pragma once

#include "model/scene/properties/extras.h"
#include "model/scene/properties/traits.h"

namespace topple {

enum class TracerId : std::uint32_t {};

/// A point of a body that leaves a trail.
struct Tracer {
    TracerId id{};
    std::string name;
    BodyId body = kWorld;
    Vec2 position; ///< In the body's frame.
    std::optional<Color> color;
    std::optional<float> strobe; ///< Seconds between dots.
    std::optional<float> seconds;
    Extras extras;

    bool operator==(const Tracer&) const = default;
};

template <>
struct Traits<Tracer> {
    static constexpr KindInfo info{
        .one = "tracer", .many = "tracers", .limit = 64, .fileVersion = 2, .affectsRun = false, .icon = "tool-tracer"};
    static std::vector<Property<Tracer>> properties();
    static Problems problems(const Tracer&, const Scene&) { return {}; }
    static Look look(const Tracer& tracer, const Scene& scene);
    static void transform(Tracer& tracer, const Mapping& mapping);
};

} // namespace topple
