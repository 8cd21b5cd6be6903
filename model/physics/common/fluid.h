#pragma once

#include "model/physics/common/force_target.h"
#include "model/scene/items/force.h"

namespace topple::solver {

/// A region that buoys and drags what is in it.
class Fluid {
public:
    explicit Fluid(std::shared_ptr<const Force> design);

    const std::shared_ptr<const Force>& design() const { return design_; }
    /// Adds to the target's force, torque, added mass and added inertia, which are to be held for so many seconds.
    /// Several threads may call it at once, each with a target of its own.
    void act(ForceTarget& target, Vec gravity, double seconds) const;

private:
    /// A side of the outline that is not vertical.
    struct Side {
        Vec start;
        double slope = 0;

        double heightAt(double x) const { return start.y + (x - start.x) * slope; }
    };
    /// The strip between two neighbouring x coordinates of the outline's corners.
    struct Slab {
        double left = 0;
        double right = 0;
        /// The sides that cross it, from the bottom up. Each two of them enclose a trapezoid of fluid.
        std::vector<std::uint16_t> sides;
    };

    /// Calls visit() with the part of the outline that lies in each trapezoid. The outline is relative to the origin.
    template <class Outline, class Visit>
    void forEachWetPart(const Outline& outline, Vec origin, const Visit& visit) const;

    std::shared_ptr<const Force> design_;
    std::vector<Side> sides_;
    std::vector<Slab> slabs_; ///< From left to right.
    Aabb box_;
};

} // namespace topple::solver
