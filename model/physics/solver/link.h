#pragma once

#include "model/physics/common/dynamics.h"
#include "model/physics/solver/mover.h"

#include <array>

namespace topple::solver {

/// One thing that a joint holds, drives or springs: a length or an angle, and how moving its bodies changes that.
struct Row {
    enum class Kind : std::uint8_t {
        Lock,  ///< Keeps the error at 0.
        Limit, ///< Keeps it from going below.
        Drive,
        Spring,
    };
    struct Term {
        MoverIndex mover;
        Vec linear;
        double angular;
        double lever; ///< From the centre to where it acts.
    };

    Kind kind = Kind::Lock;
    int termCount = 2;
    double error = 0;
    double speed = 0;           ///< A drive's.
    double maxForce = kEndless; ///< Of a drive or a spring.
    Spring spring;
    double bend = 0;              ///< One over the length of its rod or rope, if it has one.
    double tension = 0;           ///< That which a unit force of this row is.
    std::array<Term, 4> allTerms; ///< The first is body B's. Only a gear has more than two.

    std::span<const Term> terms() const { return {allTerms.data(), std::size_t(termCount)}; }
};

/// What acts on body B.
struct Load {
    Vec force;
    double torque = 0;
    double tension = 0;
};

/// A joint or a hand, as it is simulated.
struct Link {
    static constexpr int kMaxRows = 5;

    struct Ends {
        const Joint* joint = nullptr;
        MoverIndex a = kGround;
        MoverIndex b = kGround;
    };
    struct Hand {
        BodyId body{};
        Vec2 anchor;
        Vec2 target;
        float load = 0;
    };

    std::shared_ptr<const Joint> joint; ///< Null for a hand.
    Hand hand;
    bool broken = false;
    std::optional<double> phase;           ///< A gear's, from when it first acts.
    std::array<double, kMaxRows> forces{}; ///< Of its rows in the last sub-step.
    Load load;                             ///< The mean over the last step in which it was awake.
    Load tally;                            ///< The impulses of this step,
    double tallySeconds = 0;               ///< and the time that they took.

    // These follow from the scene and the keys.
    bool acts = false;
    std::array<Ends, 2> ends; ///< Its own, or those of a gear's two joints.
    Spring spring;
    MotorDrive drive;
    double correctionRate = 0; ///< A motor joint's, per second.
};

/// Appends its rows for the poses that its bodies have now. They are as many and of the same bodies each time.
void measure(Link& link, const Movers& movers, std::vector<Row>& rows);

} // namespace topple::solver
