#pragma once

#include "model/physics/solver/base/solver_body.h"

#include <numeric>

namespace topple::solver {

/// Disjoint sets of bodies, with path halving. The root of a set is its lowest index.
class UnionFind {
public:
    explicit UnionFind(std::size_t size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0); }

    BodyIndex find(BodyIndex body) {
        while (parents_[body] != body)
            body = parents_[body] = parents_[parents_[body]];
        return body;
    }
    void unite(BodyIndex a, BodyIndex b) {
        const BodyIndex first = find(a);
        const BodyIndex second = find(b);
        parents_[std::max(first, second)] = std::min(first, second);
    }

private:
    std::vector<BodyIndex> parents_;
};

} // namespace topple::solver
