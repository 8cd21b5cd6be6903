#pragma once

#include <cstddef>
#include <cstdint>

// The contact kernels' data. This header is compiled for several instruction sets, so it has no functions.

namespace topple::solver {

inline constexpr int kBatchSize = 8;
/// The separation of a point that is not there, in metres.
inline constexpr double kAbsent = 1e20;
/// A bias velocity so low that its point takes no impulse.
inline constexpr double kNoBias = -1e30;

/// Up to eight contacts that share no dynamic body, as a structure of arrays. Body A has the reference feature. A pin
/// or a rod of a mesh is solved as a contact that also pulls.
struct alignas(64) ContactBatch {
    using Lanes = double[kBatchSize];
    enum Flag : std::uint8_t {
        HasPoint = 1,
        HasSecondPoint = 2,
        IsRound = 4,
        IsHollow = 8,
        IsCapped = 16,
        IsJoint = 32,
        HasFriction = 64,
        MayHit = 128, ///< It may have an impact in the next sub-step.
    };

    struct Point {
        Lanes normalX, normalY;
        Lanes angularA, angularB; ///< The arms' cross products with the normal.
        Lanes tangentA, tangentB; ///< The same with the tangent.
        Lanes separation;         ///< The true separation plus the offset.
        Lanes force, frictionForce;
        Lanes impulse, frictionImpulse; ///< Those of the last half of a sub-step.
    };
    /// What a point is tracked by between two runs of the narrow phase.
    struct Anchor {
        Lanes x, y;   ///< In B's frame.
        Lanes offset; ///< The error of position, which no velocity solve sees.
        Lanes push;   ///< How far the position solve is to part the hulls. Negative if it may close a gap.
    };

    std::uint32_t a[kBatchSize], b[kBatchSize];
    std::uint32_t contact[kBatchSize];
    int count;
    std::uint8_t flags[kBatchSize];

    alignas(64) Point points[2];
    Lanes invInertiaA, invInertiaB;
    Lanes friction, surfaceSpeed;
    Lanes impulseSum; ///< The normal impulse since the step began.

    Anchor anchors[2];
    Lanes referenceX, referenceY; ///< In A's frame: a point of the reference side, or the centre of a round feature.
    Lanes faceX, faceY;           ///< In A's frame: the normal of the reference side.
    Lanes incidentRadius;
    Lanes allowance;      ///< How far the hulls may still move against each other before the narrow phase must run.
    Lanes pivot;          ///< That motion is measured at the centre of A (0) or of B (1).
    Lanes rotationRadius; ///< That of the hull at the pivot.
    Lanes maxPush;        ///< The position solve parts the hulls by at most this much.
    Lanes tolerance;      ///< It leaves a smaller offset alone.
    Lanes impactSpeed;    ///< A slower approach is no impact.

    // These are read only if a flag says so.
    Lanes bend, referenceRadius; ///< See Manifold.
    Lanes curveBias;             ///< The speed along the normal that keeps a body on a hollow arc.
    Lanes maxForce;
    Lanes equalities; ///< How many of the points also pull: 1 for a rod, 2 for a pin.
};

struct KernelContext {
    void* bodies; ///< An array of SolverBody, whose dynamic ones come first.
    std::uint32_t dynamicCount;
    double dt;
    double rate; ///< 1/dt.
    double gravityMargin;
};

/// The size of a SolverBody.
inline constexpr std::size_t kBodyStride = 192;

struct ContactKernels {
    /// Follows the bodies' new poses, and returns a bit for each lane that needs the narrow phase.
    unsigned (*track)(ContactBatch&, const KernelContext&);
    /// Adds the lanes' forces to their bodies' contact forces.
    void (*warmStart)(ContactBatch&, const KernelContext&);
    /// Sets the pushes and clears the impulses. Returns whether any lane has an error of position.
    bool (*aim)(ContactBatch&);
    /// Each is one Gauss-Seidel iteration of its Stage.
    void (*solveFirstHalf)(ContactBatch&, const KernelContext&);
    void (*solveSecondHalf)(ContactBatch&, const KernelContext&);
    void (*solvePosition)(ContactBatch&, const KernelContext&);
};

/// The kernels for vectors of so many doubles. All give the same bits. Only x86-64 has those for 4 and 8.
template <int kLanes>
const ContactKernels& contactKernelsFor();

} // namespace topple::solver
