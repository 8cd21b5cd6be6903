#pragma once

#include "model/physics/common/force_target.h"
#include "model/scene/items/force.h"

namespace topple::solver {

/// A region that buoys and drags what is in it.
class Fluid {
public:
    explicit Fluid(std::shared_ptr<const Force> design);

    const std::shared_ptr<const Force>& design() const { return design_; }
    /// Adds to the target's force and torque, which will act for so many seconds.
    void act(ForceTarget& target, Vec gravity, double seconds);

private:
    /// The part of one body that lies in the fluid. Positions are relative to its centre of mass.
    struct Immersion {
        double area = 0;
        Vec moment;
        Vec drag;
        double dragTorque = 0;
        double braking = 0; ///< The share of its speed that the drag takes in a second.
        /// These are the same sums for wave drag, at a wave speed of 1 m/s.
        Vec waveDrag;
        double waveTorque = 0;
        double waveBraking = 0;
    };

    void traceShape(const Shape& shape, const ForceTarget& target);
    void addArea(Immersion& immersion);
    void addDrag(Immersion& immersion, const ForceTarget& target) const;

    std::shared_ptr<const Force> design_;
    std::vector<std::vector<Vec>> pieces_; ///< Convex and counter-clockwise.
    Aabb box_;
    std::vector<Vec> piece_;   ///< One piece, relative to the target's centre of mass.
    std::vector<Vec> outline_; ///< One of the target's shapes, counter-clockwise.
    std::vector<Vec> clipped_;
    std::vector<Vec> scratch_;
};

} // namespace topple::solver
