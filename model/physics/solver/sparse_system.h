#pragma once

#include <memory>
#include <span>
#include <vector>

namespace topple::solver {

/// Symmetric, positive definite linear equations whose template stays the same while their values change.
class SparseSystem {
public:
    struct Cell {
        int row;
        int column;
    };

    /// The cells that are not zero, each with or without its mirror image and any number of times. The diagonal must be
    /// among them.
    SparseSystem(int size, std::span<const Cell> cells);
    ~SparseSystem();

    /// About the number of multiplications that factor() takes.
    double cost() const;
    /// In values(). It stands for the cell's mirror image too.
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
