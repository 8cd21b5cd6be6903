#pragma once

#include "model/physics/liquid/liquid_solver.h"
#include "model/scene/state/world_state.h"

namespace topple {

/// The liquids of a run. It fills pools, pours from taps and lets go of what has fallen out of the scene. It is no
/// System, as nothing may come between its two halves of a step and the engine's step.
class Liquids {
public:
    /// Sets new liquids up from the moment's readable values.
    void resume(const Engine& engine, const Moment& moment);
    /// Must be called whenever the engine has had an edit. Before the first step, pools make room for every change.
    void follow(const Engine& engine, bool isAtStart);

    /// Returns the liquid's forces on bodies in the engine's coming step.
    std::vector<Push> beginStep(const Engine& engine, std::int64_t step);
    /// Returns false if the Stop gave the step up. The run must then be discarded.
    bool finishStep(Engine& engine, const Scene& design, const Stop& stop);
    bool hasLongSteps() const { return solver_.isSlow(); }
    /// Whether a step would change nothing while every body sleeps.
    bool isIdle(const Engine& engine) const;

    void describe(WorldState& state) const;
    void describe(Moment& moment) const;
    /// Empty for a scene without liquids.
    Bytes capture() const;
    /// Throws DamagedBytes.
    void restore(const Scene& scene, ByteReader in);

private:
    bool pours(const Liquid& tap, const Engine& engine) const;
    void pour(const Liquid& tap, const Engine& engine, std::int64_t step);
    void removeSpilled(const Scene& design);

    Table<Liquid> liquids_;
    LiquidSolver solver_;
    std::map<LiquidId, std::uint32_t> poured_; ///< In particles.

    // No later step depends on these.
    bool isSleepChecked_ = false; ///< A step has found it asleep since the last edit.
    Table<Body> boundedBodies_;
    Bounds boundsOfBodies_;
    mutable std::shared_ptr<const Particles> shown_;
};

} // namespace topple
