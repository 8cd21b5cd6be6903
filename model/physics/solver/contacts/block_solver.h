#pragma once

namespace topple::solver {

template <class Real>
struct BlockSolution {
    Real first;
    Real second;
};

/// Solves two points at once, so that a body which lands flat gets no spin. It finds λ ≥ 0 with K λ ≥ wanted, and with
/// equality wherever λ > 0, by trying each case. The first so many rows are equalities, whose λ may be negative. Real
/// is a double or a vector of them.
template <class Real>
[[gnu::always_inline]] inline BlockSolution<Real> solveBlock(Real wanted0, Real wanted1, Real k00, Real k11, Real k01,
                                                             Real equalities) {
    const Real zero{};
    const Real both0 = k11 * wanted0 - k01 * wanted1;
    const Real both1 = k00 * wanted1 - k01 * wanted0;
    const Real least = equalities > 1 ? zero : both0 < both1 ? both0 : both1;
    const Real firstAlone = equalities > 0 ? zero + 1 : both1 < 0 ? wanted0 : zero;
    const Real scale = 1 / (least >= 0 ? k00 * k11 - k01 * k01 : firstAlone > 0 ? k00 : k11);
    return {scale * (least >= 0       ? both0
                     : firstAlone > 0 ? wanted0
                                      : zero),
            scale * (least >= 0       ? both1
                     : firstAlone > 0 ? zero
                     : wanted1 > 0    ? wanted1
                                      : zero)};
}

} // namespace topple::solver
