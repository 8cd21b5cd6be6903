#pragma once

#include "model/core/color.h"
#include "model/core/ids.h"
#include "model/scene/properties/extras.h"
#include "model/scene/properties/traits.h"

namespace topple {

enum class LiquidId : std::uint32_t {};

/// A pool is there from the start. A tap pours while the scene runs.
enum class LiquidType : std::uint8_t { Pool, Tap };

/// Liquid that is made of particles. Each type uses only its own fields.
struct Liquid {
    LiquidId id{};
    std::string name;
    LiquidType type = LiquidType::Pool;

    Points points; ///< The outline that a pool fills at the start, in the world's frame.

    BodyId body = kWorld;
    Vec2 position; ///< This and the velocity are in the body's frame.
    Vec2 velocity{0, -2};
    float width = 0.2F;
    std::optional<float> capacity; ///< The area that a tap pours before it runs dry.
    std::string key;

    float density = 1;
    float viscosity = 0; ///< Kinematic, in m²/s.
    std::optional<Color> color;
    std::optional<float> particleSize;
    bool enabled = true;
    Extras extras;

    bool operator==(const Liquid&) const = default;
};

template <>
struct Traits<Liquid> {
    static constexpr KindInfo info{
        .one = "liquid", .many = "liquids", .limit = 250, .fileVersion = 3, .icon = "tool-liquid"};
    static std::vector<Property<Liquid>> properties();
    static Problems problems(const Liquid& liquid, const Scene& scene);
    static Look look(const Liquid& liquid, const Scene& scene);
    static void transform(Liquid& liquid, const Mapping& mapping);
};

Color displayColor(const Liquid& liquid);

} // namespace topple
