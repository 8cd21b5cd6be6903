#pragma once

#include "model/scene/properties/extras.h"
#include "model/scene/properties/traits.h"

#include <optional>

namespace topple {

enum class ForceId : std::uint32_t {};
enum class ForceType : std::uint8_t { Thrust, Attractor, Fluid };

/// Something that pushes bodies without touching them. Each type uses only its own fields.
struct Force {
    ForceId id{};
    std::string name;
    ForceType type = ForceType::Thrust;
    BodyId body = kWorld;
    Vec2 anchor; ///< In the body's frame.

    Vec2 force; ///< In the body's frame if it turns with the body, else in the world's.
    float torque = 0;
    bool turnsWithBody = false;
    std::string key;

    float strength = 0; ///< An attractor's acceleration at 1 m.

    Points points; ///< A fluid's outline, in the world's frame.
    float density = 1;
    float drag = 1;
    Vec2 flow;
    std::optional<Color> color;

    bool enabled = true;
    Extras extras;

    /// Each of these takes the place of a thrust's number, unless it is empty.
    std::string xFormula;
    std::string yFormula;
    std::string torqueFormula;

    bool operator==(const Force&) const = default;
};

template <>
struct Traits<Force> {
    static constexpr KindInfo info{.one = "force", .many = "forces", .limit = 1000, .fileVersion = 2};
    static std::vector<Property<Force>> properties();
    static Problems problems(const Force& force, const Scene& scene);
    static Look look(const Force& force, const Scene& scene);
    static void transform(Force& force, const Mapping& mapping);
};

} // namespace topple
