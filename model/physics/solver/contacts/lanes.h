#pragma once

#include "model/physics/solver/contacts/contact_batch.h"

// Vectors of TOPPLE_LANES doubles, in the vector extension of GCC and Clang. All of it is local to the file that
// includes it, so that code for one instruction set never stands in for that of another.

#ifndef TOPPLE_LANES
#define TOPPLE_LANES 2
#else
#include <immintrin.h>
#endif

namespace topple::solver {
namespace {

constexpr int kLanes = TOPPLE_LANES;
using Real [[gnu::vector_size(8 * kLanes), gnu::may_alias]] = double;

/// A row of SolverBody, with one body in each lane.
struct BodyRow {
    Real x, y, z, w;
};
constexpr int kVelocityRow = 0; ///< The velocity, the angular velocity and the inverse mass.
constexpr int kPoseRow = 1;     ///< The centre, the cosine and the sine.
constexpr int kForceRow = 2;    ///< The contact force, the contact torque and the inverse inertia.

[[gnu::always_inline]] inline Real lesser(Real a, Real b) {
    return a < b ? a : b;
}

[[gnu::always_inline]] inline Real greater(Real a, Real b) {
    return a > b ? a : b;
}

[[gnu::always_inline]] inline Real squareRoot(Real a) {
#if TOPPLE_LANES == 8
    return _mm512_maskz_sqrt_pd(0xFF, a);
#elif TOPPLE_LANES == 4
    return _mm256_sqrt_pd(a);
#else
    return Real{__builtin_sqrt(a[0]), __builtin_sqrt(a[1])};
#endif
}

/// A bit for each lane that is positive.
[[gnu::always_inline]] inline unsigned positiveLanes(Real a) {
#if TOPPLE_LANES == 8
    return _mm512_cmp_pd_mask(a, Real{}, _CMP_GT_OQ);
#elif TOPPLE_LANES == 4
    return _mm256_movemask_pd(Real(a > 0));
#else
    return unsigned(a[0] > 0) | unsigned(a[1] > 0) << 1;
#endif
}

[[gnu::always_inline]] inline double* rowOf(const KernelContext& context, std::uint32_t body, int row) {
    return static_cast<double*>(context.bodies) + body * (kBodyStride / sizeof(double)) + 4 * row;
}

#if TOPPLE_LANES == 2

[[gnu::always_inline]] inline BodyRow gather(const KernelContext& context, const std::uint32_t* bodies, int row) {
    const double* p = rowOf(context, bodies[0], row);
    const double* q = rowOf(context, bodies[1], row);
    return {Real{p[0], q[0]}, Real{p[1], q[1]}, Real{p[2], q[2]}, Real{p[3], q[3]}};
}

[[gnu::always_inline]] inline void scatter(const KernelContext& context, const std::uint32_t* bodies, int row,
                                           const BodyRow& values) {
#pragma GCC unroll 2
    for (int i = 0; i < kLanes; ++i) {
        if (double* p = rowOf(context, bodies[i], row); bodies[i] < context.dynamicCount) {
            p[0] = values.x[i];
            p[1] = values.y[i];
            p[2] = values.z[i];
        }
    }
}

#else

using Four [[gnu::vector_size(32), gnu::may_alias]] = double;

/// Transposes each block of four by four numbers.
[[gnu::always_inline]] inline BodyRow transposed(const BodyRow& m) {
#if TOPPLE_LANES == 4
#define TOPPLE_SHUFFLE(u, v, i, j, k, l) __builtin_shufflevector(u, v, i, j, k, l)
#else
#define TOPPLE_SHUFFLE(u, v, i, j, k, l) __builtin_shufflevector(u, v, i, j, k, l, (i) + 4, (j) + 4, (k) + 4, (l) + 4)
#endif
    const Real evenXy = TOPPLE_SHUFFLE(m.x, m.y, 0, kLanes, 2, kLanes + 2);
    const Real oddXy = TOPPLE_SHUFFLE(m.x, m.y, 1, kLanes + 1, 3, kLanes + 3);
    const Real evenZw = TOPPLE_SHUFFLE(m.z, m.w, 0, kLanes, 2, kLanes + 2);
    const Real oddZw = TOPPLE_SHUFFLE(m.z, m.w, 1, kLanes + 1, 3, kLanes + 3);
    return {TOPPLE_SHUFFLE(evenXy, evenZw, 0, 1, kLanes, kLanes + 1),
            TOPPLE_SHUFFLE(oddXy, oddZw, 0, 1, kLanes, kLanes + 1),
            TOPPLE_SHUFFLE(evenXy, evenZw, 2, 3, kLanes + 2, kLanes + 3),
            TOPPLE_SHUFFLE(oddXy, oddZw, 2, 3, kLanes + 2, kLanes + 3)};
}

[[gnu::always_inline]] inline Four& fourOf(const KernelContext& context, std::uint32_t body, int row) {
    return *reinterpret_cast<Four*>(rowOf(context, body, row));
}

/// The row of the first body, and with eight lanes that of the fifth beside it.
[[gnu::always_inline]] inline Real load(const KernelContext& context, const std::uint32_t* bodies, int row) {
#if TOPPLE_LANES == 4
    return fourOf(context, bodies[0], row);
#else
    return __builtin_shufflevector(fourOf(context, bodies[0], row), fourOf(context, bodies[4], row), 0, 1, 2, 3, 4, 5,
                                   6, 7);
#endif
}

[[gnu::always_inline]] inline void store(const KernelContext& context, const std::uint32_t* bodies, int row,
                                         Real rows) {
    if (bodies[0] < context.dynamicCount)
        fourOf(context, bodies[0], row) = __builtin_shufflevector(rows, rows, 0, 1, 2, 3);
#if TOPPLE_LANES == 8
    if (bodies[4] < context.dynamicCount)
        fourOf(context, bodies[4], row) = __builtin_shufflevector(rows, rows, 4, 5, 6, 7);
#endif
}

[[gnu::always_inline]] inline BodyRow gather(const KernelContext& context, const std::uint32_t* bodies, int row) {
    return transposed({load(context, bodies, row), load(context, bodies + 1, row), load(context, bodies + 2, row),
                       load(context, bodies + 3, row)});
}

[[gnu::always_inline]] inline void scatter(const KernelContext& context, const std::uint32_t* bodies, int row,
                                           const BodyRow& values) {
    const BodyRow rows = transposed(values);
    store(context, bodies, row, rows.x);
    store(context, bodies + 1, row, rows.y);
    store(context, bodies + 2, row, rows.z);
    store(context, bodies + 3, row, rows.w);
}

#endif

} // namespace
} // namespace topple::solver
