#pragma once

#include "model/physics/engine.h"
#include "model/physics/liquid/body_coupling.h"
#include "model/physics/liquid/boundaries.h"
#include "model/scene/items/body_cache.h"

namespace topple {

/// Moves particles among the bodies of either back end. Each step of the engine lies between a beginStep() and a
/// finishStep().
class LiquidSolver {
public:
    const Particles& particles() const { return particles_; }
    /// Wakes the liquid, and hands out its particles to be added or removed.
    Particles& editParticles();

    /// Returns the forces of the liquid in the engine's coming step.
    std::vector<Push> beginStep(const Engine& engine);
    /// Once the liquid has been still for a while, it falls asleep together with the bodies that it touches.
    /// Returns false if the Stop gave the step up, which leaves the solver unusable.
    bool finishStep(Engine& engine, const Stop& stop);
    /// Whether the next step is likely to keep a person waiting.
    bool isSlow() const { return !isAsleep() && particles_.count() * std::size_t(subSteps_) > 300'000; }
    bool isAsleep() const { return restingOn_ != 0; }

    void capture(ByteWriter& out) const;
    /// Throws DamagedBytes.
    void restore(ByteReader& in, const Scene& scene);

private:
    struct Solid {
        std::shared_ptr<const std::vector<ConvexPart>> parts;
        MassData mass;
        float reach = 0; ///< From the centre of mass.
        float area = 0;
    };
    static Solid solidOf(const Body& body);

    /// The bodies that are within the distance of the particles' bounds at some time of the step.
    std::vector<Obstacle> obstaclesWithin(const Engine& engine, float distance);
    std::uint64_t surroundingsOf(const Engine& engine);
    bool takeSubSteps(const Scene& scene, std::span<Obstacle> obstacles, const Stop& stop);
    void adaptStiffness(const Scene& scene);
    /// The top speed of the particles and the wet bodies, over that at which they count as still.
    float restlessnessOf(const Engine& engine) const;
    void fallAsleep(Engine& engine);

    Particles particles_;
    std::map<BodyId, BodyCoupling> couplings_;
    float bulkModulus_ = 0;
    float stillTime_ = 0;
    std::uint64_t restingOn_ = 0; ///< While it sleeps: a hash of all whose change would wake it.

    // No later step depends on these.
    int subSteps_ = 30;
    bool isPushing_ = false;
    std::vector<Motion> before_;
    mutable BodyCache<Solid, solidOf> solids_;
    ParticleGrid grid_;
    bool isGridFresh_ = false;
    Sph sph_;
    Boundaries boundaries_;
};

} // namespace topple
