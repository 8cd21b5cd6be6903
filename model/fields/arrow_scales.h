#pragma once

#include "model/scene/scene.h"

namespace topple {

inline constexpr std::size_t kMaxBodiesWithArrows = 64;

/// The enabled, moving ones that are to show any; the first so many.
std::vector<BodyId> bodiesWithArrows(const Scene& scene);

/// What a metre of arrow stands for. Those that the view does not give follow from the design, and so hold for a run.
struct ArrowScales {
    explicit ArrowScales(const Scene& scene);

    float force;
    float velocity;
    float acceleration;
};

} // namespace topple
