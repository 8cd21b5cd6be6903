#pragma once

#include "model/core/byte_stream.h"
#include "model/physics/common/push.h"
#include "model/physics/liquid/obstacle.h"
#include "model/scene/items/mass.h"

namespace topple {

/// What is remembered of a dynamic body that liquid touches. It turns the liquid's impulses into the engine's forces.
class BodyCoupling {
public:
    /// The motions are those before and after the engine's step. `isPushed` says whether push() acted in that step.
    struct Step {
        Motion before;
        Motion after;
        MassData mass;
        Vec2 gravity; ///< As it acts on this body.
        float seconds = 0;
        float particleSize = 0;
        float fastestKick = 0; ///< The most that a change of force may add to its speed in one step.
        bool isPushed = false;
    };

    /// Sets the obstacle's pose, velocity, acceleration and inverse mass for the liquid's step.
    void begin(Obstacle& obstacle, const Step& step);
    /// Takes what the liquid has done to the obstacle. Returns false once the body is dry and is owed nothing.
    bool finish(const Obstacle& obstacle, const Step& step);
    /// What acts on the body in the engine's next step.
    Push pushOn(BodyId body) const { return {body, {push_[0], push_[1]}, push_[2], addedMass_[0], addedMass_[2]}; }

    void capture(ByteWriter& out) const;
    /// Throws DamagedBytes.
    void restore(ByteReader& in);

private:
    Axes push_{};
    Axes addedMass_{};
    Axes uplift_{};
    Axes meanForce_{};
    Axes debt_{};   ///< The impulse that the liquid has given, and the engine has not yet had.
    Axes offset_{}; ///< The obstacle's pose less the body's.
    Axes lastPush_{};
    Axes lastAcceleration_{};
    Axes lastResponse_{};
    std::uint8_t drySteps_ = 0;
    bool isNew_ = true;
};

/// The pose of the centre of mass.
Axes poseOf(const Motion& motion, Vec2 localCenter);

} // namespace topple
