#pragma once

#include "model/scene/items/body.h"

namespace topple {

enum class PairId : std::uint32_t {};

/// What acts between the surfaces of two particular bodies, in place of what their shapes would give.
struct Pair {
    PairId id{};
    std::string name;
    BodyId bodyA = kWorld;
    BodyId bodyB = kWorld;
    float friction = 0.3F;
    std::optional<float> staticFriction;
    std::optional<float> restitution; ///< Empty leaves it to the shapes.
    Extras extras;

    bool operator==(const Pair&) const = default;
};

template <>
struct Traits<Pair> {
    static constexpr KindInfo info{
        .one = "pair", .many = "pairs", .limit = 1000, .fileVersion = 3, .icon = "tool-friction"};
    static std::vector<Property<Pair>> properties();
    static Problems problems(const Pair& pair, const Scene& scene);
    static Look look(const Pair& pair, const Scene& scene);
    static void transform(Pair&, const Mapping&) {}
};

/// The coefficients of one contact.
struct ContactMaterial {
    /// The pair is that of the shapes' bodies, or null.
    ContactMaterial(const Shape& a, const Shape& b, const Pair* pair);

    /// Static friction acts if it could stop the slip with the impulse that presses the surfaces together. Both are
    /// speeds.
    float frictionAt(double slip, double pressing) const {
        return std::abs(slip) <= staticFriction * pressing ? staticFriction : friction;
    }

    float friction;
    float staticFriction;
    float restitution;
};

} // namespace topple
