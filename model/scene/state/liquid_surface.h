#pragma once

#include "model/scene/scene.h"
#include "model/scene/state/particles.h"

namespace topple {

/// The outline of all liquid of one colour.
struct LiquidSurface {
    Color color;
    std::vector<Points> loops; ///< Counter-clockwise, and clockwise around holes.
    Points drops;              ///< The centres of particles that are on their own.
    float dropRadius = 0;
};

/// The outline of the particles of the liquids for which the function returns true.
LiquidSurface surfaceOf(const Particles& particles, const std::function<bool(LiquidId)>& includes);

/// One surface for each colour of the scene's liquids, in the order in which they are drawn. A hidden pool has none.
/// A hidden tap hides only its pipe.
std::vector<LiquidSurface> surfacesOf(const Particles& particles, const Scene& scene);

/// The surfaces of successive states.
class SurfaceCache {
public:
    /// The particles may be null. Returns whether the surfaces may have changed.
    bool follow(const std::shared_ptr<const Particles>& particles, const Scene& scene);
    const std::vector<LiquidSurface>& surfaces() const { return surfaces_; }

private:
    std::shared_ptr<const Particles> particles_;
    Scene scene_;
    std::vector<LiquidSurface> surfaces_;
};

} // namespace topple
