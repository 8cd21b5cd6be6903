#pragma once

#include "model/physics/common/subject.h"
#include "model/scene/force.h"

namespace topple::solver {

/// A region that buoys and drags what is in it.
class Fluid {
public:
    explicit Fluid(std::shared_ptr<const Force> design);

    const std::shared_ptr<const Force>& design() const { return design_; }
    /// Adds to the subject's force and torque, which will act for so many seconds.
    void act(Subject& subject, Vec gravity, double seconds);

private:
    /// What of one body lies in the fluid. Places are from its centre of mass.
    struct Immersion {
        double area = 0;
        Vec moment;
        Vec drag;
        double dragTorque = 0;
        double braking = 0; ///< The share of its speed that the drag takes in a second.
        /// The same for a unit speed of the waves that it makes.
        Vec waveDrag;
        double waveTorque = 0;
        double waveBraking = 0;
    };

    void traceShape(const Shape& shape, const Subject& subject);
    void addArea(Immersion& immersion);
    void addDrag(Immersion& immersion, const Subject& subject) const;

    std::shared_ptr<const Force> design_;
    std::vector<std::vector<Vec>> pieces_; ///< Convex and counter-clockwise.
    Box box_;
    std::vector<Vec> piece_;   ///< One of them, from the subject's centre,
    std::vector<Vec> outline_; ///< and one of its shapes, counter-clockwise.
    std::vector<Vec> clipped_;
    std::vector<Vec> scratch_;
};

} // namespace topple::solver
