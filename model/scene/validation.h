#pragma once

#include "model/scene/scene.h"

// What the engine cannot take. Nothing reaches it that has not passed here.

namespace topple {

inline constexpr std::size_t kMaxPolygonPoints = 10'000;
inline constexpr std::size_t kMaxChainPoints = 100'000;

struct Problem {
    QString place; ///< Such as "shapes[0].radius"; may be empty.
    QString cause;

    bool operator==(const Problem&) const = default;
    QString text() const { return place.isEmpty() ? cause : place + ": " + cause; }
};

using Problems = std::vector<Problem>;

// These name places by their path within the item.
Problems problemsOf(const World& world);
Problems problemsOf(const Motion& motion);
Problems problemsOf(const Shape& shape);
Problems problemsOf(const Body& body);
Problems problemsOf(const Joint& joint, const Scene& scene);

/// Of a scene that was sound before the patch led to it. Places begin with the body or joint.
Problems problemsOf(const Scene& scene, const Patch& patch);
Problems problemsOf(const Scene& scene);

} // namespace topple
