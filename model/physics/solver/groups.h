#pragma once

#include "model/physics/solver/mover.h"

#include <numeric>

namespace topple::solver {

/// Movers that are joined, directly or through others.
class Groups {
public:
    explicit Groups(std::size_t size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0); }

    MoverIndex leaderOf(MoverIndex mover) {
        while (parents_[mover] != mover)
            mover = parents_[mover] = parents_[parents_[mover]];
        return mover;
    }
    void join(MoverIndex a, MoverIndex b) {
        const MoverIndex first = leaderOf(a);
        const MoverIndex second = leaderOf(b);
        parents_[std::max(first, second)] = std::min(first, second);
    }

private:
    std::vector<MoverIndex> parents_;
};

} // namespace topple::solver
