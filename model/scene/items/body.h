#pragma once

#include "model/core/ids.h"
#include "model/scene/items/shape.h"
#include "model/scene/items/velocity_formulas.h"

namespace topple {

inline constexpr std::size_t kMaxBodies = 250'000;

enum class BodyType : std::uint8_t { Static, Kinematic, Dynamic };

struct Motion {
    Vec2 position;       ///< Of the body's origin.
    float angle = 0;     ///< Radians, counter-clockwise. Whole turns are dropped only at the world's limit.
    Vec2 linearVelocity; ///< Of the centre of mass.
    float angularVelocity = 0;
    bool awake = true;

    bool operator==(const Motion&) const = default;
    Pose pose() const { return {position, angle}; }
    Transform transform() const { return {position, angle}; }
};

enum class PathMode : std::uint8_t { Loop, PingPong, Once };

/// Where a kinematic body takes its origin, in the world's frame.
struct Path {
    Points points;
    float speed = 1;
    PathMode mode = PathMode::Loop;

    bool operator==(const Path&) const = default;
};

struct Body {
    BodyId id{};
    std::string name;
    BodyType type = BodyType::Dynamic;
    Motion start;

    float linearDamping = 0;
    float angularDamping = 0;
    float gravityScale = 1;
    bool bullet = false;
    bool fixedRotation = false;
    bool allowSleep = true;
    bool enabled = true;

    // Each of these overrides what the shapes give.
    std::optional<float> mass;
    std::optional<Vec2> massCenter;
    std::optional<float> inertia; ///< About the centre of mass.

    Path path;
    std::optional<Color> color;
    std::vector<Shape> shapes;
    Extras extras;
    bool draggable = false; ///< Counts where the view lets players drag only marked bodies.

    VelocityFormulas velocityFormulas;
    std::optional<float> shatterImpulse; ///< N·s. A harder blow breaks it into fragments.
    std::optional<float> fragmentSize;   ///< The least side of a fragment, roughly.

    bool operator==(const Body&) const = default;
    bool moves() const { return type != BodyType::Static; }
    bool followsPath() const { return type == BodyType::Kinematic && !path.points.empty(); }
};

/// The body's own colour, or else one chosen by its type and id. It suits both a light and a dark canvas.
Color displayColor(const Body& body);
/// Stores the colour that a dynamic body has from its id, so that a copy under another id looks the same.
void pinColor(Body& body);

/// The same keys as a body's properties of Effect::Motion, which there stand for its start.
template <>
struct Traits<Motion> {
    static std::vector<Property<Motion>> properties();
};

template <>
struct Traits<Body> {
    static constexpr KindInfo info{.one = "body", .many = "bodies", .limit = kMaxBodies, .hasDrawOrder = true};
    static std::vector<Property<Body>> properties();
    static Problems problems(const Body& body, const Scene& scene);
};

} // namespace topple
