#pragma once

#include "model/scene/properties/extras.h"
#include "model/scene/properties/traits.h"

#include <optional>

namespace topple {

enum class ShapeType : std::uint8_t { Circle, Box, Capsule, Polygon, Chain };

inline constexpr float kPlainBounceThreshold = 1; ///< m/s

/// The solid side of a chain, looking along its points.
enum class ChainSide : std::uint8_t { Both, Left, Right };

/// The solid that a circle stands for, which decides its inertia.
enum class RoundForm : std::uint8_t { Disc, Hoop, Sphere, Shell };

/// Geometry in its body's frame, with a material and a collision filter. Each type uses only its own geometry fields.
struct Shape {
    ShapeType type = ShapeType::Circle;
    std::string name;

    float radius = 0.5F; ///< Circle, capsule.
    float length = 1;    ///< Capsule: between the centres of its caps, along its x axis.
    float width = 1;     ///< Box.
    float height = 1;    ///< Box.
    Vec2 center;         ///< Circle, box, capsule.
    float angle = 0;     ///< Box, capsule.
    Points points;       ///< Polygon, chain: as drawn. The engine gets a cleaned copy.
    bool loop = false;   ///< Chain.
    ChainSide side = ChainSide::Both;
    Points curve; ///< Polygon, chain: if any, the points of a smooth curve, from which the editor makes `points`.
    float fillDepth = 0; ///< Chain: it is drawn as ground down to this far below its lowest point.

    float density = 1;
    float friction = 0.3F;
    float restitution = 0;
    std::optional<float> restitutionThreshold; ///< Empty is kPlainBounceThreshold in plain, and none in auto.
    float surfaceSpeed = 0;                    ///< Clockwise around the shape, so that its top runs towards +x.
    bool oneWay = false;                       ///< Solid only for what comes from its body's +y side.
    bool sensor = false;

    std::uint32_t category = 1;
    std::uint32_t mask = 0xFFFFFFFF;
    std::int32_t group = 0;

    Extras extras;

    std::optional<float> staticFriction; ///< It acts while nothing slips. Empty is `friction`.
    bool sticky = false;
    RoundForm form = RoundForm::Disc; ///< Circle.
    bool track = false;               ///< Chain: a body meets only the stretch that it rides on.

    bool operator==(const Shape&) const = default;

    bool isTrack() const { return track && type == ShapeType::Chain && !loop; }

    static Shape circle(float radius, Vec2 center = {}) { return {.radius = radius, .center = center}; }
    static Shape box(float width, float height, Vec2 center = {}, float angle = 0) {
        return {.type = ShapeType::Box, .width = width, .height = height, .center = center, .angle = angle};
    }
    static Shape capsule(float radius, float length, Vec2 center = {}, float angle = 0) {
        return {.type = ShapeType::Capsule, .radius = radius, .length = length, .center = center, .angle = angle};
    }
    static Shape polygon(Points points) { return {.type = ShapeType::Polygon, .points = std::move(points)}; }
    static Shape chain(Points points, bool loop = false, ChainSide side = ChainSide::Both) {
        return {.type = ShapeType::Chain, .points = std::move(points), .loop = loop, .side = side};
    }
};

template <>
struct Traits<Shape> {
    static constexpr KindInfo info{"shape", "shapes"};
    static std::vector<Property<Shape>> properties();
};

/// What acts between two shapes, in either accuracy.
float frictionBetween(const auto& a, const auto& b) {
    return std::sqrt(a.friction * b.friction);
}
float restitutionBetween(const auto& a, const auto& b) {
    return std::max(a.restitution, b.restitution);
}

/// A shared non-zero group decides alone; otherwise each mask must hold the other's category.
inline bool filtersCollide(const Shape& a, const Shape& b) {
    if (a.group == b.group && a.group != 0)
        return a.group > 0;
    return (a.mask & b.category) != 0 && (b.mask & a.category) != 0;
}

} // namespace topple
