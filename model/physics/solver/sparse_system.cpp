// Solves A x = b by the sparse Cholesky factorization P A Pᵀ = L D Lᵀ. The permutation P is an approximate minimum
// degree ordering, found once, which keeps L sparse: a chain is factored in time proportional to its length.

#include "model/physics/solver/sparse_system.h"

#include "model/core/assertion.h"

#include <Eigen/SparseCholesky>

#include <algorithm>

namespace topple::solver {

using Matrix = Eigen::SparseMatrix<double>;

/// Factors a matrix that is permuted already, so that Eigen does not copy it each time.
class Factors : public Eigen::SimplicialLDLT<Matrix, Eigen::Upper, Eigen::NaturalOrdering<int>> {
public:
    double cost() const { return m_nonZerosPerCol.cast<double>().squaredNorm(); }
};

struct SparseSystem::Parts {
    Eigen::VectorXi rank; ///< Each row's position in the order of elimination.
    Matrix upper;
    Factors factors;
    Eigen::VectorXd sides;
    Eigen::VectorXd solution;

    Cell ranked(Cell cell) const {
        const auto [row, column] = std::minmax(rank[cell.row], rank[cell.column]);
        return {row, column};
    }

    void fill(std::span<const Cell> cells) {
        std::vector<Eigen::Triplet<double>> entries;
        for (const Cell& cell : cells)
            entries.emplace_back(ranked(cell).row, ranked(cell).column, 1);
        upper.setFromTriplets(entries.begin(), entries.end());
    }
};

SparseSystem::SparseSystem(int size, std::span<const Cell> cells) : parts_(std::make_unique<Parts>()) {
    Parts& parts = *parts_;
    parts.upper.resize(size, size);
    parts.sides.resize(size);
    parts.rank.setLinSpaced(size, 0, size - 1);
    parts.fill(cells);
    Eigen::PermutationMatrix<Eigen::Dynamic, Eigen::Dynamic, int> order;
    Eigen::AMDOrdering<int>()(parts.upper, order);
    for (int i = 0; i < size; ++i)
        parts.rank[order.indices()[i]] = i;
    parts.fill(cells);
    parts.factors.analyzePattern(parts.upper);
}

SparseSystem::~SparseSystem() = default;

double SparseSystem::cost() const {
    return parts_->factors.cost();
}

int SparseSystem::placeOf(Cell cell) const {
    const auto [row, column] = parts_->ranked(cell);
    return int(&parts_->upper.coeffRef(row, column) - parts_->upper.valuePtr());
}

std::span<double> SparseSystem::values() {
    return {parts_->upper.valuePtr(), std::size_t(parts_->upper.nonZeros())};
}

void SparseSystem::factor() {
    parts_->factors.factorize(parts_->upper);
}

void SparseSystem::solve(std::span<double> sides) {
    Parts& parts = *parts_;
    TOPPLE_ASSERT(std::ssize(sides) == parts.rank.size());
    if (parts.factors.info() != Eigen::Success) { // Only numbers that have run wild give a pivot of 0.
        std::ranges::fill(sides, 0);
        return;
    }
    for (int i = 0; i < parts.rank.size(); ++i)
        parts.sides[parts.rank[i]] = sides[i];
    parts.solution = parts.factors.solve(parts.sides);
    for (int i = 0; i < parts.rank.size(); ++i)
        sides[i] = parts.solution[parts.rank[i]];
}

} // namespace topple::solver
