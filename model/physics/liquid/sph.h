#pragma once

#include "model/scene/state/particle_grid.h"

#include <span>

namespace topple {

/// What a liquid is made of.
struct LiquidMaterial {
    float density = 1;
    float viscosity = 0; ///< Kinematic.
};

/// The forces between particles: pressure and viscosity.
class Sph {
public:
    struct Constants {
        float seconds = 0;     ///< Of a sub-step.
        float bulkModulus = 0; ///< In N/m.
        float memory = 0;      ///< The seconds over which Particles::compression is a mean.
        float leastDensity = 0;
        Vec2 gravity;
    };

    /// Must be called whenever the grid has sorted the particles.
    void follow(const Particles& particles, const ParticleGrid& grid,
                const std::function<LiquidMaterial(LiquidId)>& materialOf);
    /// Gives the particles the velocities that they have after a sub-step under these forces and gravity. The walls
    /// say for each particle by how much solids compress it.
    void accelerate(Particles& particles, std::span<const float> walls, const Constants& constants);

    /// By how much a solid compresses a particle at that distance, and the derivative. Lengths are in particle sizes.
    static std::pair<float, float> compressionByHalfPlane(float distance);

    /// In N/m, as of the last sub-step.
    float pressureOf(std::size_t particle) const { return pressures_[particle]; }
    LiquidMaterial materialOf(std::size_t particle) const {
        return {densities_[particle], viscosities_[particle] / densities_[particle]};
    }

private:
    void findPressures(Particles& particles, std::span<const float> walls, const Constants& constants,
                       std::size_t begin, std::size_t end);
    void applyForces(Particles& particles, const Constants& constants, std::size_t begin, std::size_t end) const;

    std::vector<std::array<ParticleGrid::Range, 3>> neighbours_;
    std::vector<float> densities_;
    // These have room for a vector that begins at the last particle.
    std::vector<float> x_;
    std::vector<float> y_;
    std::vector<float> vx_;
    std::vector<float> vy_;
    std::vector<float> pressures_;
    std::vector<float> viscosities_; ///< Dynamic: the kinematic viscosity times the density.
};

} // namespace topple
