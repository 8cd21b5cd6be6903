#pragma once

#include "model/scene/properties/extras.h"
#include "model/scene/properties/traits.h"

#include <optional>
#include <utility>

namespace topple {

/// This gravity sizes forces and arrows where the world has little gravity or none.
inline constexpr float kUsualGravity = 10;

inline constexpr int kMaxSubSteps = 256;

enum class Accuracy : std::uint8_t {
    Plain, ///< Box2D, with the masses that Topple works out.
    Auto,  ///< Topple's own solver.
};

struct World {
    Accuracy accuracy = Accuracy::Plain;
    Vec2 gravity{0, -10};
    int stepsPerSecond = 60;
    std::optional<int> subSteps; ///< Empty is 1 in plain. In auto each island then chooses its own.
    int velocityIterations = 8;
    int positionIterations = 3;
    bool allowSleep = true;
    bool continuous = true;
    bool warmStarting = true;
    Points bounds; ///< None, or two opposite corners.
    Extras extras;

    bool operator==(const World&) const = default;
    bool isPlain() const { return accuracy == Accuracy::Plain; }
    /// Plain takes the C library's sine and cosine, as Box2D does, and released runs depend on their bits.
    Transform transformOf(const Pose& pose) const {
        return isPlain() ? Transform(pose.position, {std::sin(pose.angle), std::cos(pose.angle)}) // Not portable.
                         : Transform(pose.position, pose.angle);
    }
    /// What the bounds enclose, if there are any.
    std::optional<Bounds> area() const { return bounds.empty() ? std::nullopt : std::optional(Bounds::of(bounds)); }
    /// The sub-steps that suited one accuracy do not suit the other.
    void switchTo(Accuracy next) {
        if (std::exchange(accuracy, next) != next)
            subSteps.reset();
    }
};

/// A world's accuracy is its type.
inline std::uint32_t typeBitOf(const World& world) {
    return 1U << int(world.accuracy);
}

template <>
struct Traits<World> {
    static constexpr KindInfo info{.one = "world"};
    static std::vector<Property<World>> properties();
};

} // namespace topple
