// Contacts are solved by sequential impulses with warm starting (Catto, "Iterative Dynamics with Temporal Coherence",
// 2005). For a point with the arms rA and rB, the separation s and the normal n, in a sub-step of length h:
//
//   constraint               s ≥ 0, with the impulse λ ≥ 0
//   Jacobian                 J = [-n, -rA × n, n, rB × n]
//   inverse effective mass   K = J M⁻¹ Jᵀ = 1/mA + 1/mB + (rA × n)²/IA + (rB × n)²/IB
//   iteration                Δλ = (b - J v - γ K λ) / ((1 + γ) K)
//
// A speculative point (s > 0) has the bias b = -s/h and γ = 0, so it may just close its gap. A compressed point is soft
// in the first half of the sub-step, with b = -β s/h, the Baumgarte factor β and the constraint force mixing γ. In the
// second half b = γ = 0, and a point that carries no load rests, as its impact is still to come. Friction has the same
// Jacobian along the tangent, and Coulomb's bound |λt| ≤ μ λ.
//
// This file is compiled once for each instruction set. It uses only +, -, ×, ÷ and √, each rounded by itself, and no
// lane affects another. So the width of the vectors changes no bit.

#include "model/physics/common/tuning.h"
#include "model/physics/solver/contacts/block_solver.h"
#include "model/physics/solver/contacts/lanes.h"

namespace topple::solver {
namespace {

/// The lanes of a batch that one vector holds.
struct Slice {
    Real& operator()(ContactBatch::Lanes& lanes) const { return *reinterpret_cast<Real*>(lanes + first); }
    bool any(ContactBatch::Flag flag) const { return (flags & flag * (0x0101010101010101 >> (64 - 8 * kLanes))) != 0; }

    int first;
    std::uint64_t flags = 0; ///< A byte for each lane.
};

[[gnu::always_inline]] inline Slice sliceOf(const ContactBatch& batch, int first) {
    Slice slice{first};
    __builtin_memcpy(&slice.flags, batch.flags + first, kLanes);
    return slice;
}

/// The velocities of a contact's two bodies.
struct BodyPair {
    [[gnu::always_inline]] Real speedAlong(Real x, Real y, Real angularA, Real angularB) const {
        return (b.x - a.x) * x + (b.y - a.y) * y + (b.z * angularB - a.z * angularA);
    }
    [[gnu::always_inline]] void apply(Real x, Real y, Real angularA, Real angularB) {
        a.x -= a.w * x;
        a.y -= a.w * y;
        a.z -= invInertiaA * angularA;
        b.x += b.w * x;
        b.y += b.w * y;
        b.z += invInertiaB * angularB;
    }

    BodyRow a, b;
    Real invInertiaA, invInertiaB;
};

[[gnu::always_inline]] inline unsigned trackSlice(ContactBatch& batch, Slice at, const KernelContext& context) {
    const Real zero{};
    const BodyRow a = gather(context, batch.a + at.first, kPoseRow);
    const BodyRow b = gather(context, batch.b + at.first, kPoseRow);
    const BodyPair v{gather(context, batch.a + at.first, kVelocityRow),
                     gather(context, batch.b + at.first, kVelocityRow)};
    const Real betweenX = b.x - a.x;
    const Real betweenY = b.y - a.y;

    const Real frameSpin = at(batch.pivot) > 0 ? v.a.z : v.b.z;
    const Real slipX = v.b.x - v.a.x + betweenY * frameSpin;
    const Real slipY = v.b.y - v.a.y - betweenX * frameSpin;
    const Real travel = context.dt * (squareRoot(slipX * slipX + slipY * slipY) +
                                      greater(v.b.z - v.a.z, v.a.z - v.b.z) * at(batch.rotationRadius));
    const Real overdue = travel - (at(batch.allowance) -= travel);
    if (!at.any(ContactBatch::HasPoint))
        return positiveLanes(overdue);

    const Real referenceX = a.z * at(batch.referenceX) - a.w * at(batch.referenceY);
    const Real referenceY = a.w * at(batch.referenceX) + a.z * at(batch.referenceY);
    Real faceX = a.z * at(batch.faceX) - a.w * at(batch.faceY);
    Real faceY = a.w * at(batch.faceX) + a.z * at(batch.faceY);
    Real impact = zero;
    for (int i = 0; i < (at.any(ContactBatch::HasSecondPoint) ? 2 : 1); ++i) {
        ContactBatch::Point& point = batch.points[i];
        ContactBatch::Anchor& anchor = batch.anchors[i];
        if (i == 1 && at.any(ContactBatch::IsJoint)) { // A pin's second row lies across its first.
            const Real across = -faceY;
            faceY = at(batch.equalities) > 1 ? faceX : faceY;
            faceX = at(batch.equalities) > 1 ? across : faceX;
        }
        const Real anchorX = b.z * at(anchor.x) - b.w * at(anchor.y);
        const Real anchorY = b.w * at(anchor.x) + b.z * at(anchor.y);
        const Real wayX = betweenX + anchorX - referenceX;
        const Real wayY = betweenY + anchorY - referenceY;
        Real x = faceX;
        Real y = faceY;
        Real separation = wayX * x + wayY * y - at(batch.incidentRadius);
        if (at.any(ContactBatch::IsRound)) {
            const Real squared = wayX * wayX + wayY * wayY;
            const Real bend = squared > 0 ? at(batch.bend) : zero;
            const Real scale = bend / squareRoot(squared);
            x = bend != 0 ? wayX * scale : x;
            y = bend != 0 ? wayY * scale : y;
            separation = wayX * x + wayY * y - at(batch.incidentRadius);
            separation = at(batch.bend) != 0 ? separation - at(batch.referenceRadius) : separation;
            if (i == 0 && at.any(ContactBatch::IsHollow)) {
                const Real along = v.speedAlong(-y, x, referenceX * x + referenceY * y, anchorX * x + anchorY * y);
                const Real turn = -scale * along * context.dt;
                at(batch.curveBias) = ((bend < 0) & (turn * turn < 1)) ? 0.5 * along * turn : zero;
            }
        }
        const Real angularB = anchorX * y - anchorY * x;
        const Real angularA = angularB + (betweenX * y - betweenY * x);
        const Real tangentB = anchorX * x + anchorY * y - at(batch.incidentRadius);
        at(point.normalX) = x;
        at(point.normalY) = y;
        at(point.angularA) = angularA;
        at(point.angularB) = angularB;
        at(point.tangentA) = tangentB + (betweenX * x + betweenY * y) - separation;
        at(point.tangentB) = tangentB;
        at(point.separation) = separation += at(anchor.offset);

        const Real approach = -v.speedAlong(x, y, angularA, angularB);
        const Real excess = approach - at(batch.impactSpeed) - context.dt * at(point.force) * (v.a.w + v.b.w);
        impact = separation < 2 * (approach * context.dt + context.gravityMargin) ? greater(impact, excess) : impact;
    }
    // The narrow phase looks at a lane before its impact, and sets the flag if that is still due.
    return positiveLanes(greater(overdue, impact));
}

unsigned track(ContactBatch& batch, const KernelContext& shared) {
    const KernelContext context = shared;
    unsigned stale = 0;
    for (int first = 0; first < batch.count; first += kLanes)
        stale |= trackSlice(batch, sliceOf(batch, first), context) << first;
    for (std::uint8_t& flags : batch.flags)
        flags &= ~ContactBatch::MayHit;
    return stale & ((1U << batch.count) - 1);
}

bool aim(ContactBatch& batch) {
    const Real zero{};
    unsigned errors = 0;
    for (int first = 0; first < batch.count; first += kLanes) {
        const Slice at = sliceOf(batch, first);
        if (!at.any(ContactBatch::HasPoint))
            continue;
        const Real equalities = at.any(ContactBatch::IsJoint) ? at(batch.equalities) : zero;
        Real worst = zero;
        for (int i = 0; i < 2; ++i) {
            const Real offset = at(batch.anchors[i].offset);
            const Real elastic = at(batch.points[i].separation);
            const Real error = equalities > i ? offset : greater(zero, lesser(offset, offset - elastic));
            const Real excess = greater(error, -error) - at(batch.tolerance);
            const Real push = lesser(excess + 0.5 * at(batch.tolerance), at(batch.maxPush));
            const Real gap = equalities > i ? zero : greater(zero, offset < kAbsent ? elastic - offset : offset);
            at(batch.anchors[i].push) = excess > 0 ? (error > 0 ? push : -push) : -gap;
            at(batch.points[i].impulse) = zero;
            worst = greater(worst, excess);
        }
        errors |= positiveLanes(worst) << first;
    }
    return (errors & ((1U << batch.count) - 1)) != 0;
}

void warmStart(ContactBatch& batch, const KernelContext& shared) {
    const KernelContext context = shared;
    for (int first = 0; first < batch.count; first += kLanes) {
        const Slice at = sliceOf(batch, first);
        if (!at.any(ContactBatch::HasPoint))
            continue;
        BodyRow a = gather(context, batch.a + at.first, kForceRow);
        BodyRow b = gather(context, batch.b + at.first, kForceRow);
        at(batch.invInertiaA) = a.w;
        at(batch.invInertiaB) = b.w;
        for (int i = 0; i < (at.any(ContactBatch::HasSecondPoint) ? 2 : 1); ++i) {
            ContactBatch::Point& point = batch.points[i];
            const Real normal = at(point.force);
            const Real friction = at(point.frictionForce);
            const Real x = normal * at(point.normalX) - friction * at(point.normalY);
            const Real y = normal * at(point.normalY) + friction * at(point.normalX);
            a.x -= x;
            a.y -= y;
            a.z -= normal * at(point.angularA) + friction * at(point.tangentA);
            b.x += x;
            b.y += y;
            b.z += normal * at(point.angularB) + friction * at(point.tangentB);
        }
        scatter(context, batch.a + at.first, kForceRow, a);
        scatter(context, batch.b + at.first, kForceRow, b);
    }
}

enum class Pass : std::uint8_t { FirstHalf, SecondHalf, Position };

/// The impulse that a row has taken so far. In the second half that includes the first half's, which it may take back.
template <Pass kPass>
[[gnu::always_inline]] inline Real impulseSoFar(Real impulse, Real force, double dt) {
    return kPass == Pass::Position ? impulse : kPass == Pass::FirstHalf ? force * (dt / 2) : impulse + force * (dt / 2);
}

/// Stores a row's total impulse. The force is the mean over the two halves around the present poses.
template <Pass kPass>
[[gnu::always_inline]] inline void keep(Real total, Real& impulse, Real& force, double rate) {
    if (kPass == Pass::FirstHalf)
        force = (impulse + total) * rate;
    impulse = kPass == Pass::SecondHalf ? total - impulse : total;
}

/// A slice without second points gives the same bits with either count.
template <Pass kPass, int kPoints>
[[gnu::always_inline]] inline void solveSlice(ContactBatch& batch, Slice at, const KernelContext& context) {
    const Real zero{};
    const double rate = context.rate;
    BodyPair v{gather(context, batch.a + at.first, kVelocityRow), gather(context, batch.b + at.first, kVelocityRow),
               at(batch.invInertiaA), at(batch.invInertiaB)};
    const Real invMass = v.a.w + v.b.w;
    const Real equalities = at.any(ContactBatch::IsJoint) ? at(batch.equalities) : zero;

    Real before[2];
    Real wanted[2];
    Real diagonal[2];
#pragma GCC unroll 2
    for (int i = 0; i < kPoints; ++i) {
        ContactBatch::Point& point = batch.points[i];
        const Real separation = at(point.separation);
        const Real gap = equalities > i ? zero : separation;
        const Real k = invMass + v.invInertiaA * at(point.angularA) * at(point.angularA) +
                       v.invInertiaB * at(point.angularB) * at(point.angularB);
        const Real rigid = k * (1 + tuning::kBlockRegularization);
        Real bias = kPass == Pass::Position ? at(batch.anchors[i].push) : -separation;
        diagonal[i] = rigid;
        if (kPass == Pass::FirstHalf) {
            bias = (gap > 0 ? bias : bias * tuning::kBaumgarte) * rate;
            bias += at.any(ContactBatch::IsHollow) ? at(batch.curveBias) : zero;
            diagonal[i] = gap > 0 ? rigid : rigid + k * tuning::kSoftCfm;
        } else if (kPass == Pass::SecondHalf) {
            const Real load = equalities > i ? zero + 1 : greater(at(point.impulse), gap > 0 ? zero : at(point.force));
            bias = load > 0 ? zero : zero + kNoBias;
        }
        if (kPass == Pass::SecondHalf) { // A point that has come apart has a new normal, and takes nothing back.
            at(batch.impulseSum) += at(point.impulse);
            at(point.impulse) = gap > 0 ? zero : at(point.impulse);
            at(point.frictionImpulse) = gap > 0 ? zero : at(point.frictionImpulse);
        }
        before[i] = impulseSoFar<kPass>(at(point.impulse), at(point.force), context.dt);
        wanted[i] = bias + rigid * before[i] -
                    v.speedAlong(at(point.normalX), at(point.normalY), at(point.angularA), at(point.angularB));
    }
    ContactBatch::Point& p = batch.points[0];
    ContactBatch::Point& q = batch.points[1];
    Real first;
    Real second = zero;
    if constexpr (kPoints == 2) {
        const Real k01 = invMass * (at(p.normalX) * at(q.normalX) + at(p.normalY) * at(q.normalY)) +
                         v.invInertiaA * at(p.angularA) * at(q.angularA) +
                         v.invInertiaB * at(p.angularB) * at(q.angularB);
        const auto both = solveBlock<Real>(wanted[0] + k01 * before[1], wanted[1] + k01 * before[0], diagonal[0],
                                           diagonal[1], k01, equalities);
        first = both.first;
        second = both.second;
    } else {
        first = 1 / diagonal[0] * (equalities > 0 ? wanted[0] : greater(wanted[0], zero));
    }
    if (kPass != Pass::Position && at.any(ContactBatch::IsCapped)) {
        const Real cap = at(batch.maxForce) * (kPass == Pass::FirstHalf ? context.dt / 2 : context.dt);
        const Real share = first + second > cap ? cap / (first + second) : zero + 1;
        first *= share;
        second *= share;
    }
    const Real addedP = first - before[0];
    keep<kPass>(first, at(p.impulse), at(p.force), rate);
    if constexpr (kPoints == 2) {
        const Real addedQ = second - before[1];
        v.apply(addedP * at(p.normalX) + addedQ * at(q.normalX), addedP * at(p.normalY) + addedQ * at(q.normalY),
                addedP * at(p.angularA) + addedQ * at(q.angularA), addedP * at(p.angularB) + addedQ * at(q.angularB));
        keep<kPass>(second, at(q.impulse), at(q.force), rate);
    } else {
        v.apply(addedP * at(p.normalX), addedP * at(p.normalY), addedP * at(p.angularA), addedP * at(p.angularB));
    }
    if (kPass == Pass::SecondHalf)
        at(batch.impulseSum) += kPoints == 2 ? at(p.impulse) + at(q.impulse) : at(p.impulse);

#pragma GCC unroll 2
    for (int i = 0; i < (kPass == Pass::Position ? 0 : kPoints); ++i) {
        ContactBatch::Point& point = batch.points[i];
        if (kPass == Pass::FirstHalf) // What was taken back is no force to start from.
            at(point.force) = equalities > 0 ? at(point.force) : greater(at(point.force), zero);
        if (!at.any(ContactBatch::HasFriction))
            continue;
        const Real x = -at(point.normalY);
        const Real y = at(point.normalX);
        const Real tangentA = at(point.tangentA);
        const Real tangentB = at(point.tangentB);
        const Real mass = 1 / (invMass + v.invInertiaA * tangentA * tangentA + v.invInertiaB * tangentB * tangentB);
        const Real limit = at(batch.friction) * greater(i == 0 ? first : second, zero);
        const Real old = impulseSoFar<kPass>(at(point.frictionImpulse), at(point.frictionForce), context.dt);
        const Real slip = v.speedAlong(x, y, tangentA, tangentB) + at(batch.surfaceSpeed);
        const Real total = lesser(greater(old - slip * mass, -limit), limit);
        const Real added = total - old;
        v.apply(added * x, added * y, added * tangentA, added * tangentB);
        keep<kPass>(total, at(point.frictionImpulse), at(point.frictionForce), rate);
        if (kPass == Pass::FirstHalf)
            at(point.frictionForce) = at(point.force) > 0 ? at(point.frictionForce) : zero;
    }
    scatter(context, batch.a + at.first, kVelocityRow, v.a);
    scatter(context, batch.b + at.first, kVelocityRow, v.b);
}

template <Pass kPass>
void solve(ContactBatch& batch, const KernelContext& shared) {
    const KernelContext context = shared;
    for (int first = 0; first < batch.count; first += kLanes) {
        const Slice at = sliceOf(batch, first);
        if (at.any(ContactBatch::HasSecondPoint))
            solveSlice<kPass, 2>(batch, at, context);
        else if (at.any(ContactBatch::HasPoint))
            solveSlice<kPass, 1>(batch, at, context);
    }
}

} // namespace

template <>
const ContactKernels& contactKernelsFor<kLanes>() {
    static constexpr ContactKernels kKernels{
        track, warmStart, aim, solve<Pass::FirstHalf>, solve<Pass::SecondHalf>, solve<Pass::Position>};
    return kKernels;
}

} // namespace topple::solver
