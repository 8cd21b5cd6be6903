#pragma once

#include "model/physics/common/fluid.h"
#include "model/physics/common/force_ledger.h"
#include "model/scene/scene.h"

#include <set>

namespace topple::solver {

/// Works out a scene's forces. It remembers nothing that a result depends on.
class ForceField {
public:
    /// Due before each step, and the scene must last until its end. False if there is nothing to work out.
    bool begin(const Scene& scene, const std::set<QString>& keysDown);
    /// The moving bodies, and those that carry a force. The engine brings them up to date before each act().
    std::span<Subject> subjects() { return subjects_; }
    /// Sets their forces, which will act for so many seconds.
    void act(double seconds);
    /// Enters those forces, as acting for so many seconds.
    void enterIn(ForceLedger& ledger, double seconds) const;

private:
    struct Source {
        const Force* force;
        Subject* carrier; ///< Null for the world.
    };

    void attract(const Source& attractor);

    Vec gravity_;
    std::vector<Subject> subjects_;
    std::vector<Source> thrusts_;
    std::vector<Source> attractors_;
    std::vector<Fluid> fluids_;
};

/// Whether the patch changes a force that sleeping bodies may feel.
bool stirsSleepers(const Patch& patch);

} // namespace topple::solver
