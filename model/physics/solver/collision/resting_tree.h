#pragma once

#include "model/physics/solver/collision/hull.h"

#include <box2d/b2_dynamic_tree.h>

namespace topple::solver {

/// Holds the hulls of static and sleeping bodies in Box2D's dynamic AABB tree, so that they cost nothing while they
/// rest.
class RestingTree {
public:
    /// The box must not have NaN in it.
    void insert(Hull& hull, HullRef ref, const Aabb& box) {
        hull.node = tree_.CreateProxy(inTreeUnits(box), nullptr);
        entries_.resize(std::max<std::size_t>(entries_.size(), hull.node + 1));
        entries_[hull.node] = {box, ref};
    }
    void remove(Hull& hull) {
        if (hull.node >= 0)
            tree_.DestroyProxy(std::exchange(hull.node, -1));
    }

    /// Calls visit(ref) for each hull whose box overlaps this one, in no special order. Any thread may do so.
    template <class Visit>
    void query(const Aabb& box, const Visit& visit) const {
        struct Callback {
            const std::vector<Entry>& entries;
            const Aabb& box;
            const Visit& visit;

            bool QueryCallback(int32 node) { // NOLINT(readability-identifier-naming)
                if (entries[node].box.overlaps(box))
                    visit(entries[node].ref);
                return true;
            }
        } callback{entries_, box, visit};
        tree_.Query(&callback, inTreeUnits(box));
    }

private:
    struct Entry {
        Aabb box;
        HullRef ref;
    };

    static b2AABB inTreeUnits(const Aabb& box) {
        return {{float(box.low.x * tuning::kTreeScale), float(box.low.y * tuning::kTreeScale)},
                {float(box.high.x * tuning::kTreeScale), float(box.high.y * tuning::kTreeScale)}};
    }

    b2DynamicTree tree_;
    std::vector<Entry> entries_; ///< By node.
};

} // namespace topple::solver
