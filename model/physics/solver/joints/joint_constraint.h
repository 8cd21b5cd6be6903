#pragma once

#include "model/physics/common/backend.h"
#include "model/physics/solver/base/solver_body.h"

#include <array>

namespace topple::solver {

/// One scalar constraint of a joint: a length or an angle C, and its Jacobian.
struct ConstraintRow {
    enum class Kind : std::uint8_t {
        Equality, ///< Keeps C = 0.
        Limit,    ///< Keeps C ≥ 0.
        Motor,
        Spring,
    };
    /// The part of the Jacobian that belongs to one body.
    struct JacobianBlock {
        BodyIndex body;
        Vec linear;
        double angular;
        double armLength; ///< The distance from the centre of mass to the anchor.
    };

    Kind kind = Kind::Equality;
    int blockCount = 2;
    double error = 0;
    double speed = 0;            ///< The target speed of a motor.
    double maxForce = kInfinity; ///< It bounds a motor or a spring.
    Spring spring;
    double curvature = 0;                  ///< One over the length of its rod or rope, if it has one.
    double tension = 0;                    ///< The tension that a unit force of this row stands for.
    std::array<JacobianBlock, 4> jacobian; ///< The first block is body B's. Only a gear has more than two.

    std::span<const JacobianBlock> blocks() const { return {jacobian.data(), std::size_t(blockCount)}; }
};

/// What acts on body B.
struct Load {
    Vec force;
    double torque = 0;
    double tension = 0;
};

/// What stepping changes of a joint or a hand.
struct JointState {
    static constexpr int kMaxRows = 5;

    bool broken = false;
    bool hasPlay = false;                  ///< Its island has errors that the last step could not close.
    std::optional<double> gearPhase;       ///< The constant of a gear's equation, which it takes when it first acts.
    std::array<double, kMaxRows> forces{}; ///< The forces of its rows in the last sub-step, for warm starting.
    /// The part of each row's error that motion and load have made, divided by the square of the sub-step. The rest is
    /// an error of position.
    std::array<double, kMaxRows> elasticErrors{};
    Load load; ///< The mean over the last step in which it was awake.
};

/// A joint or a hand, as it is simulated.
struct JointConstraint : JointState {
    struct Ends {
        const Joint* joint = nullptr;
        BodyIndex a = kGround; ///< Among the world's bodies.
        BodyIndex b = kGround;
        BodyIndex localA = kGround; ///< Among the bodies that its rows are built from.
        BodyIndex localB = kGround;
    };
    struct Hand {
        BodyId body{};
        Vec2 anchor;
        Vec2 target;
        float load = 0;
    };

    std::shared_ptr<const Joint> joint; ///< Null for a hand.
    Hand hand;
    Load impulseSum; ///< The sum of the impulses of this step.

    // These follow from the scene and the keys.
    bool acts = false;
    std::array<Ends, 2> ends; ///< The joint's own bodies, or those of a gear's two joints.
    Spring spring;
    MotorDrive drive;
    double correctionRate = 0; ///< The share of its error that a motor joint corrects in a second.
};

/// The world's bodies of a constraint. Only a gear has four, and for the others the rest are the ground.
inline std::array<BodyIndex, 4> bodiesOf(const JointConstraint& constraint) {
    return {constraint.ends[0].b, constraint.ends[0].a, constraint.ends[1].b, constraint.ends[1].a};
}

/// Appends the constraint's rows for the present poses. Their number and their bodies are the same each time.
void buildRows(JointConstraint& constraint, const SolverBodies& bodies, std::vector<ConstraintRow>& rows);

} // namespace topple::solver
