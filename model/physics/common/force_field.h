#pragma once

#include "model/physics/common/fluid.h"
#include "model/physics/common/impulse_recorder.h"
#include "model/physics/common/push.h"
#include "model/scene/scene.h"

#include <set>

namespace topple::solver {

/// Works out a scene's forces. It remembers nothing that a result depends on.
class ForceField {
public:
    /// Must be called before each step, and the scene must last until its end. Returns false if no force acts.
    bool begin(const Scene& scene, const std::set<std::string>& keysDown, std::span<const Push> pushes);
    /// The dynamic bodies, and those that carry a force, in the order of their slots. The back end brings them, or its
    /// copies of some of them, up to date before it has forces applied.
    std::span<ForceTarget> targets() { return targets_; }
    const std::vector<Slot>& attractorCarriers() const { return attractorCarriers_; }
    bool hasAttractors() const { return !attractors_.empty(); }
    bool hasSources() const { return hasAttractors() || !thrusts_.empty(); }
    bool hasFluids() const { return !fluids_.empty() || !addingMass_.empty(); }

    /// Sets the targets' forces to those of thrusts and attractors. The attractors' carriers must be among them.
    void applySources(std::span<ForceTarget> targets) const;
    /// Adds the forces of fluids, which will act for so many seconds, and all added masses.
    void applyFluids(std::span<ForceTarget> targets, double seconds) const;
    /// Records the impulses that the targets' forces give in so many seconds.
    static void record(std::span<const ForceTarget> targets, ImpulseRecorder& recorder, double seconds);

private:
    struct Source {
        const Force* force;
        std::optional<Slot> carrier; ///< Empty for the world.
    };

    Vec gravity_;
    std::vector<ForceTarget> targets_;
    std::vector<Source> thrusts_;
    std::vector<Source> attractors_;
    std::vector<Slot> attractorCarriers_;
    std::vector<Fluid> fluids_;
    std::map<Slot, Push> addingMass_; ///< The pushes that come with added mass.
};

} // namespace topple::solver
