#pragma once

#include "model/scene/look.h"
#include "model/scene/world_state.h"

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

/// States the scales of the arrows that are in use, and the colours of rods.
std::vector<ShownValue> legendOf(const Scene& scene);
void addArrowMarks(std::vector<Look>& marks, const WorldState& state);

} // namespace topple
