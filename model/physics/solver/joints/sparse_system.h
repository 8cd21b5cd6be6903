#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace topple::solver {

/// A symmetric, positive definite linear system whose sparsity pattern stays the same while its values change.
class SparseSystem {
public:
    struct Cell {
        int row;
        int column;
    };

    /// Takes the cells that are not zero, each with or without its mirror image and any number of times. Returns false,
    /// and is of no use, if factor() would take more multiplications than the budget.
    bool analyse(int size, std::span<const Cell> cells, double budget);

    /// The cell's index in values(). It stands for the mirror image too.
    int placeOf(Cell cell) const;
    std::span<double> values() { return values_; }
    /// Replaces the values with the factors.
    void factor();
    /// Replaces the right-hand sides with the solution.
    void solve(std::span<double> sides) const;

private:
    std::vector<int> ranks_;  ///< Each row's position in the order of elimination.
    std::vector<int> starts_; ///< By rank, where each column begins in the next two lists. Its diagonal comes first.
    std::vector<int> rows_;   ///< Within a column, they are in the order of their ranks.
    std::vector<double> values_;
    std::vector<int> targets_; ///< For each two entries below a diagonal, the place that their product is taken from.
};

} // namespace topple::solver
