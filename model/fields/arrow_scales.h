#pragma once

#include "model/scene/scene.h"
#include "model/scene/state/world_state.h"

namespace topple {

inline constexpr std::size_t kMaxBodiesWithArrows = 64;

/// The enabled, moving bodies that show arrows, up to the limit.
std::vector<BodyId> bodiesWithArrows(const Scene& scene);

/// What a metre of arrow stands for. A scale that the view omits follows from the design, and so holds for a run.
struct ArrowScales {
    explicit ArrowScales(const Scene& scene);
    /// The same, but a scale that the view omits grows for as long as an arrow would leave the scene's area.
    explicit ArrowScales(const WorldState& state);

    float force;
    float velocity;
    float acceleration;
};

/// The size in metres to which a body's arrows are suited: its reach, or less for a long and thin body.
float arrowSizeOf(const Body& body);

} // namespace topple
