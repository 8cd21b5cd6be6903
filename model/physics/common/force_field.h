#pragma once

#include "model/physics/common/fluid.h"
#include "model/physics/common/impulse_recorder.h"
#include "model/scene/scene.h"

#include <set>

namespace topple::solver {

/// Works out a scene's forces. It remembers nothing that a result depends on.
class ForceField {
public:
    /// Must be called before each step, and the scene must last until its end. Returns false if no force acts.
    bool begin(const Scene& scene, const std::set<std::string>& keysDown);
    /// The dynamic bodies, and those that carry a force. The back end brings them up to date before each act().
    std::span<ForceTarget> targets() { return targets_; }
    /// Sets the targets' forces, which will act for so many seconds.
    void act(double seconds);
    /// Records the impulses that those forces give in so many seconds.
    void record(ImpulseRecorder& recorder, double seconds) const;

private:
    struct Source {
        const Force* force;
        ForceTarget* carrier; ///< Null for the world.
    };

    void attract(const Source& attractor);

    Vec gravity_;
    std::vector<ForceTarget> targets_;
    std::vector<Source> thrusts_;
    std::vector<Source> attractors_;
    std::vector<Fluid> fluids_;
};

} // namespace topple::solver
