// Weakly compressible smoothed-particle hydrodynamics (Monaghan, 1994), in terms of number density so that liquids of
// different densities can meet (Solenthaler and Pajarola, 2008). The kernel is Wendland's, w = (1 − q)⁴ (1 + 4q), where
// q is the distance over the support. With the bulk modulus K and the dynamic viscosity μ (Morris and others, 1997):
//
//   Cᵢ = max(0, (Σⱼ w − n₀) / S + walls)                      the compression; S = −Σⱼ q w′ / 2 at rest
//   pᵢ = K (Cᵢ + k (Cᵢ − mean Cᵢ))                            a standard linear solid, which damps sound
//   ρᵢ dvᵢ/dt = Σⱼ (−w′ / S r) (2μ (vⱼ − vᵢ) − (pᵢ + pⱼ) (xⱼ − xᵢ))
//
// Particles that run into each other also feel a pressure that grows with the square of that speed (von Neumann and
// Richtmyer, 1950). Each particle sums over its own neighbours, so no result depends on the number of threads.

#include "model/physics/liquid/sph.h"

#include "model/physics/liquid/liquid_tuning.h"
#include "model/physics/solver/base/thread_pool.h"

#include <cstring>

namespace topple {
namespace {

// Four lanes on every processor, so that sums are added up in the same order everywhere.
constexpr std::uint32_t kFloatLanes = 4;
using Floats [[gnu::vector_size(4 * kFloatLanes)]] = float;
using Indices [[gnu::vector_size(4 * kFloatLanes)]] = std::int32_t;

constexpr std::size_t kParticleGrain = 256;

[[gnu::always_inline]] inline Floats floatsAt(const float* values, std::uint32_t first) {
    Floats lanes;
    std::memcpy(&lanes, values + first, sizeof lanes);
    return lanes;
}

[[gnu::always_inline]] inline float sumOf(Floats lanes) {
    return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

[[gnu::always_inline]] inline Floats rootsOf(Floats lanes) {
#ifdef __SSE__
    return __builtin_ia32_sqrtps(lanes);
#elif defined(__clang__)
    return __builtin_elementwise_sqrt(lanes);
#else
    return Floats{std::sqrt(lanes[0]), std::sqrt(lanes[1]), std::sqrt(lanes[2]), std::sqrt(lanes[3])};
#endif
}

/// 1 − q for four neighbours at these offsets. It is 0 for those out of reach, and from the lane `count` on.
[[gnu::always_inline]] inline Floats nearness(Floats dx, Floats dy, float perSupport, std::uint32_t count) {
    const Floats near = 1 - perSupport * rootsOf(dx * dx + dy * dy);
    return Floats(Indices(near) & (near > 0) & (Indices{0, 1, 2, 3} < std::int32_t(count)));
}

/// Sums over the neighbours of a particle in liquid at rest, with lengths in supports.
struct RestSums {
    float density = 0; ///< n₀
    float slope = 0;   ///< S
};

const RestSums& restSums() {
    static const RestSums sums = [] {
        const Particles unit{.size = 1 / tuning::liquid::kSupport};
        RestSums total;
        for (int row = -4; row <= 4; ++row) {
            for (int column = -6; column <= 6; ++column) {
                const float q =
                    length({(float(column) + float(row) / 2) * unit.spacing(), float(row) * unit.rowSpacing()});
                const float near = std::max(0.0F, 1 - q);
                total.density += near * near * near * near * (1 + 4 * q);
                total.slope += 10 * near * near * near * q * q;
            }
        }
        return total;
    }();
    return sums;
}

void copyWithRoom(const std::vector<float>& from, std::vector<float>& to) {
    to.resize(from.size() + kFloatLanes);
    std::ranges::copy(from, to.begin());
}

} // namespace

void Sph::follow(const Particles& particles, const ParticleGrid& grid,
                 const std::function<LiquidMaterial(LiquidId)>& materialOf) {
    neighbours_ = grid.neighbours();
    densities_.resize(particles.count());
    pressures_.assign(particles.count() + kFloatLanes, 0);
    viscosities_.assign(pressures_.size(), 0);
    LiquidMaterial material;
    for (std::size_t i = 0; i < particles.count(); ++i) {
        if (i == 0 || particles.liquid[i] != particles.liquid[i - 1])
            material = materialOf(particles.liquid[i]);
        densities_[i] = material.density;
        viscosities_[i] = material.viscosity * material.density;
    }
}

// The polynomial is a close fit of the kernel's integral over the half-plane.
std::pair<float, float> Sph::compressionByHalfPlane(float distance) {
    const float steep =
        tuning::liquid::kFirstLayer + tuning::liquid::kWallSteepness * (distance - tuning::liquid::kFirstLayer);
    const float q = std::min(1.0F, steep / tuning::liquid::kSupport);
    const float half = kPi / 14 * tuning::liquid::kSupport * tuning::liquid::kSupport / restSums().slope;
    const float fourth = (1 - q) * (1 - q) * (1 - q) * (1 - q);
    return {half * fourth * (1 - q) * (1 + 2 * q),
            -half * fourth * (3 + 12 * q) * tuning::liquid::kWallSteepness / tuning::liquid::kSupport};
}

void Sph::accelerate(Particles& particles, std::span<const float> walls, const Constants& constants) {
    copyWithRoom(particles.x, x_);
    copyWithRoom(particles.y, y_);
    copyWithRoom(particles.vx, vx_);
    copyWithRoom(particles.vy, vy_);
    solver::forEachRange(particles.count(), kParticleGrain, [&](std::size_t begin, std::size_t end) {
        findPressures(particles, walls, constants, begin, end);
    });
    solver::forEachRange(particles.count(), kParticleGrain,
                         [&](std::size_t begin, std::size_t end) { applyForces(particles, constants, begin, end); });
}

void Sph::findPressures(Particles& particles, std::span<const float> walls, const Constants& constants,
                        std::size_t begin, std::size_t end) {
    const float perSupport = 1 / (tuning::liquid::kSupport * particles.size);
    const RestSums rest = restSums();
    const float forgetting = std::min(1.0F, constants.seconds / constants.memory);
    const float* x = x_.data();
    const float* y = y_.data();
    for (std::size_t i = begin; i < end; ++i) {
        Floats density{};
        for (const auto [first, last] : neighbours_[i]) {
            for (std::uint32_t j = first; j < last; j += kFloatLanes) {
                const Floats near = nearness(floatsAt(x, j) - x[i], floatsAt(y, j) - y[i], perSupport, last - j);
                density += (near * near) * (near * near) * (5 - 4 * near);
            }
        }
        const float compression =
            std::clamp((sumOf(density) - rest.density) / rest.slope + walls[i], 0.0F, tuning::liquid::kMostCompression);
        float& mean = particles.compression[i];
        mean += (compression - mean) * forgetting;
        pressures_[i] = constants.bulkModulus *
                        std::max(0.0F, compression + tuning::liquid::kSuddenStiffness * (compression - mean));
    }
}

void Sph::applyForces(Particles& particles, const Constants& constants, std::size_t begin, std::size_t end) const {
    const float perSupport = 1 / (tuning::liquid::kSupport * particles.size);
    const float scale = 20 * perSupport * perSupport / restSums().slope * constants.seconds;
    const float* x = x_.data();
    const float* y = y_.data();
    const float shock = tuning::liquid::kShockViscosity * constants.leastDensity / (particles.size * particles.size);
    const float* vx = vx_.data();
    const float* vy = vy_.data();
    const float* pressures = pressures_.data();
    const float* viscosities = viscosities_.data();
    for (std::size_t i = begin; i < end; ++i) {
        Floats forceX{};
        Floats forceY{};
        const Floats own = Floats{} + viscosities[i];
        for (const auto [first, last] : neighbours_[i]) {
            for (std::uint32_t j = first; j < last; j += kFloatLanes) {
                const Floats dx = floatsAt(x, j) - x[i];
                const Floats dy = floatsAt(y, j) - y[i];
                const Floats near = nearness(dx, dy, perSupport, last - j);
                const Floats weight = near * near * near;
                const Floats dvx = floatsAt(vx, j) - vx[i];
                const Floats dvy = floatsAt(vy, j) - vy[i];
                const Floats parting = dvx * dx + dvy * dy;
                const Floats closing = Floats(Indices(parting) & (parting < 0));
                const Floats pressure = floatsAt(pressures, j) + pressures[i] + shock * closing * closing;
                const Floats other = floatsAt(viscosities, j);
                const Floats friction = 2 * (other < own ? other : own);
                forceX += weight * (friction * dvx - pressure * dx);
                forceY += weight * (friction * dvy - pressure * dy);
            }
        }
        particles.vx[i] += sumOf(forceX) * (scale / densities_[i]) + constants.gravity.x * constants.seconds;
        particles.vy[i] += sumOf(forceY) * (scale / densities_[i]) + constants.gravity.y * constants.seconds;
    }
}

} // namespace topple
