// Solves A x = b by the sparse Cholesky factorization P A Pᵀ = L D Lᵀ. The permutation P is Eigen's approximate minimum
// degree ordering, which keeps L sparse: a chain is factored in time proportional to its length. Eliminating column j
// does
//
//   A[i,k] ← A[i,k] - A[i,j] A[k,j] / A[j,j]
//
// at precomputed indices. Unlike Eigen's own factorization this skips zeros, so inactive limits, which are most of a
// ragdoll's rows, cost nothing.

#include "model/physics/solver/joints/sparse_system.h"

#include <Eigen/OrderingMethods>
#include <Eigen/SparseCore>

#include <algorithm>

namespace topple::solver {
namespace {

/// The rows, in the order of their elimination.
Eigen::VectorXi eliminationOrder(int size, std::span<const SparseSystem::Cell> cells) {
    std::vector<Eigen::Triplet<float>> entries;
    for (const auto& [row, column] : cells)
        entries.insert(entries.end(), {{row, column, 1}, {column, row, 1}});
    Eigen::SparseMatrix<float> pattern(size, size);
    pattern.setFromTriplets(entries.begin(), entries.end());
    Eigen::PermutationMatrix<Eigen::Dynamic, Eigen::Dynamic, int> order;
    Eigen::AMDOrdering<int>()(pattern, order);
    return order.indices();
}

} // namespace

bool SparseSystem::analyse(int size, std::span<const Cell> cells, double budget) {
    const Eigen::VectorXi order = eliminationOrder(size, cells);
    ranks_.resize(size);
    for (int rank = 0; rank < size; ++rank)
        ranks_[order[rank]] = rank;
    std::vector<std::vector<int>> columns(size);
    for (const auto& [row, column] : cells) {
        if (row != column)
            columns[std::min(ranks_[row], ranks_[column])].push_back(std::max(ranks_[row], ranks_[column]));
    }
    // The symbolic factorization merges each column's pattern into its parent in the elimination tree.
    for (int rank = 0; rank < size; ++rank) {
        std::vector<int>& below = columns[rank];
        std::ranges::sort(below);
        below.erase(std::ranges::unique(below).begin(), below.end());
        budget -= double(below.size()) * double(below.size());
        if (budget < 0)
            return false;
        if (!below.empty())
            columns[below.front()].insert(columns[below.front()].end(), below.begin() + 1, below.end());
        starts_.push_back(int(rows_.size()));
        rows_.push_back(order[rank]);
        for (const int other : below)
            rows_.push_back(order[other]);
    }
    starts_.push_back(int(rows_.size()));
    values_.resize(rows_.size());
    for (int rank = 0; rank < size; ++rank) {
        for (int k = starts_[rank] + 1; k < starts_[rank + 1]; ++k) {
            for (int i = k; i < starts_[rank + 1]; ++i)
                targets_.push_back(placeOf({rows_[i], rows_[k]}));
        }
    }
    return true;
}

int SparseSystem::placeOf(Cell cell) const {
    const auto [column, row] = std::minmax(ranks_[cell.row], ranks_[cell.column]);
    return int(std::ranges::lower_bound(rows_.begin() + starts_[column], rows_.begin() + starts_[column + 1], row, {},
                                        [this](int each) { return ranks_[each]; }) -
               rows_.begin());
}

void SparseSystem::factor() {
    const int* target = targets_.data();
    for (std::size_t rank = 0; rank < ranks_.size(); ++rank) {
        const int end = starts_[rank + 1];
        // A is positive definite, so a pivot that is not positive is a numerical breakdown. Its row is skipped.
        double& pivot = values_[starts_[rank]];
        const double inverse = pivot = pivot > 0 ? 1 / pivot : 0;
        for (int k = starts_[rank] + 1; k < end; target += end - k, ++k) {
            if (values_[k] == 0)
                continue;
            const double factor = values_[k] * inverse;
            for (int i = k; i < end; ++i)
                values_[target[i - k]] -= factor * values_[i];
            values_[k] = factor;
        }
    }
}

void SparseSystem::solve(std::span<double> sides) const {
    for (std::size_t rank = 0; rank < ranks_.size(); ++rank) {
        const double side = sides[rows_[starts_[rank]]];
        for (int i = starts_[rank] + 1; side != 0 && i < starts_[rank + 1]; ++i)
            sides[rows_[i]] -= values_[i] * side;
    }
    for (std::size_t rank = ranks_.size(); rank-- > 0;) {
        double side = sides[rows_[starts_[rank]]] * values_[starts_[rank]];
        for (int i = starts_[rank] + 1; i < starts_[rank + 1]; ++i)
            side -= values_[i] * sides[rows_[i]];
        sides[rows_[starts_[rank]]] = side;
    }
}

} // namespace topple::solver
