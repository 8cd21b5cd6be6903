#pragma once

#include <memory>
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

    /// Takes the cells that are not zero, each with or without its mirror image and any number of times. The diagonal
    /// must be among them.
    SparseSystem(int size, std::span<const Cell> cells);
    ~SparseSystem();

    /// About the number of multiplications that factor() takes.
    double cost() const;
    /// The cell's index in values(). It stands for the mirror image too.
    int placeOf(Cell cell) const;
    std::span<double> values();
    void factor();
    /// Replaces the right-hand sides with the solution.
    void solve(std::span<double> sides);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace topple::solver
