// Runs the narrow phase for one contact, and writes the result into its lane. The kernels then track the same features
// until the hulls have moved against each other by an allowance.
//
// An overlap has two parts. The compression is what a force has pressed in, and only it pushes back in a velocity
// solve. The rest is an error of position, which the lane holds as an offset, and which only the position solve
// removes. So bodies that start inside each other gain no speed.

#include "model/physics/solver/contacts/contact_constraint.h"

#include "model/physics/common/one_way.h"
#include "model/physics/solver/collision/manifold.h"

namespace topple::solver {
namespace {

/// Positions are relative to the centre of body A.
OneWayContact oneWayContactOf(const Manifold& manifold, const PosedHull& a, const PosedHull& b, bool wasLoaded) {
    const auto sideOf = [&](const PosedHull& side, Vec arm) {
        const SolverBody& body = side.body;
        Transform place;
        place.origin = (body.origin() - a.body.center).rounded();
        place.cos = float(body.rotation.cos);
        place.sin = float(body.rotation.sin);
        const Vec center = body.center - a.body.center;
        return OneWayContact::Side{*body.design,
                                   *side.hull.shape,
                                   place,
                                   center.rounded(),
                                   body.velocity.rounded(),
                                   float(body.angularVelocity),
                                   (center + arm).rounded()};
    };
    const Manifold::Point& first = manifold.points[0];
    const Manifold::Point& last = manifold.points[manifold.count - 1];
    return {sideOf(a, (first.armA + last.armA) * 0.5),
            sideOf(b, (first.armB + last.armB) * 0.5),
            first.normal.rounded(),
            float(std::min(first.separation, last.separation)),
            float(tuning::kOneWayDepth * slopFor(std::min(a.hull.minExtent, b.hull.minExtent))),
            wasLoaded};
}

Vec inFrameOf(const SolverBody& body, Vec direction) {
    return Rotation{body.rotation.cos, -body.rotation.sin} * direction;
}

} // namespace

void ContactLane::fill() {
    batch.impulseSum[lane] = 0;
    batch.maxForce[lane] = constraint.maxForce;
    constraint.minExtent = constraint.joint
                               ? bodies_[constraint.owner].minExtent
                               : float(std::min(constraint.hull->minExtent, constraint.otherHull->minExtent));
    batch.tolerance[lane] = tuning::kToleratedOverlap * slopFor(constraint.minExtent);
    batch.maxPush[lane] = constraint.isWithWall
                              ? constraint.minExtent
                              : std::min(tuning::kPushOutRate * constraint.minExtent, tuning::kMaxPushOut);
    if (constraint.joint)
        return fillJoint();
    const Hull::Surface& one = constraint.hull->surface;
    const Hull::Surface& other = constraint.otherHull->surface;
    constraint.restitution = restitutionBetween(one, other);
    const float threshold = std::min(one.restitutionThreshold, other.restitutionThreshold);
    constraint.bounceThreshold = threshold < kInfinity ? threshold : 0;
    batch.equalities[lane] = 0;
    batch.friction[lane] = frictionBetween(one, other);
    if (context_.rules) {
        const ContactMaterial material =
            context_.rules->materialOf(bodies_[constraint.owner].design->id, *constraint.hull->shape,
                                       bodies_[constraint.other].design->id, *constraint.otherHull->shape);
        constraint.restitution = material.restitution;
        batch.friction[lane] = std::max(material.friction, material.staticFriction);
        constraint.material = material.friction == material.staticFriction ? std::nullopt : std::optional(material);
    }
    batch.surfaceSpeed[lane] = one.surfaceSpeed + other.surfaceSpeed;
    batch.impactSpeed[lane] = constraint.restitution > 0         ? 0
                              : constraint.takesInelasticImpacts ? tuning::kMinInelasticSpeed * constraint.minExtent
                                                                 : kInfinity;
    std::array<OldPoint, 2> old;
    const std::size_t count = constraint.old ? constraint.old->count : 0;
    for (std::size_t i = 0; i < count; ++i) {
        Contact::Point point = constraint.old->allPoints[i];
        point.frictionForce = batch.friction[lane] > 0 ? point.frictionForce : 0;
        old[i] = {point, point.force * context_.dt / 2, point.frictionForce * context_.dt / 2};
    }
    constraint.touched = constraint.old && constraint.old->touches;
    collide({old.data(), count});
    constraint.leastSlip = kInfinity;
    chooseFriction();
}

void ContactLane::chooseFriction() {
    if (!constraint.material || constraint.count == 0)
        return;
    // Static friction gets the chance to stop a slight slip, as of a body that has just been put down. It has failed if
    // the slip grows under it.
    constexpr double kGripSeconds = 0.015;
    constexpr double kNoiseShare = 0.003;
    double slip = kInfinity;
    double pressing = 0;
    bool isLoaded = false;
    for (int i = 0; i < constraint.count; ++i) {
        const LanePoint own = point(i);
        const double load =
            std::max(std::abs(context_.gravity.dot(own.normal)), own.force * (a().invMass + b().invMass));
        slip = std::min(slip, std::abs(own.tangentSpeed(a(), b()) + batch.surfaceSpeed[lane]));
        pressing = std::max(pressing, kGripSeconds * load + std::max(0.0, -own.normalSpeed(a(), b())));
        isLoaded |= own.force > 0;
    }
    const bool gains = slip > constraint.leastSlip + kNoiseShare * pressing;
    if (isLoaded && constraint.touched)
        constraint.leastSlip = std::min(constraint.leastSlip, slip);
    batch.friction[lane] = gains ? constraint.material->friction : constraint.material->frictionAt(slip, pressing);
}

bool ContactLane::isOnAnotherStretch() const {
    const auto passes = [this](BodyIndex rider, BodyIndex track, const Hull& hull) {
        return hull.shape->track &&
               context_.rules->passes(bodies_[rider].design->id, bodies_[track].design->id, hull.turned);
    };
    return passes(constraint.owner, constraint.other, *constraint.otherHull) ||
           passes(constraint.other, constraint.owner, *constraint.hull);
}

void ContactLane::fillJoint() {
    const MeshJoint& joint = *constraint.joint;
    const SolverBody& bodyA = bodies_[constraint.isFlipped ? constraint.other : constraint.owner];
    const SolverBody& bodyB = bodies_[constraint.isFlipped ? constraint.owner : constraint.other];
    const Vec armB = bodyB.rotation * joint.anchorB;
    const Vec way = bodyB.center + armB - bodyA.center - bodyA.rotation * joint.anchorA;
    const bool isRod = joint.length > 0;
    Manifold manifold{
        .isFlipped = constraint.isFlipped, .bend = isRod, .referenceRadius = joint.length, .count = isRod ? 1 : 2};
    for (int i = 0; i < manifold.count; ++i) {
        const Vec normal = isRod && way != Vec{} ? way.unit() : bodyA.rotation * Vec{1.0 - i, double(i)};
        const double separation = way.dot(normal) - joint.length;
        manifold.points[i] = {normal, bodyB.center + armB - normal * separation - bodyA.center, armB, separation};
    }
    setManifold(manifold);
    for (int i = 0; i < manifold.count; ++i) {
        const double error = manifold.points[i].separation;
        // The position solve nudges a mesh's joints both ways. Were this cut to the error, a loaded mesh would creep.
        const double elastic = joint.compressions[i] * context_.dt * context_.dt;
        batch.anchors[i].offset[lane] = elastic - error;
        batch.points[i].separation[lane] = elastic;
        batch.points[i].force[lane] = joint.forces[i];
        batch.points[i].impulse[lane] = joint.forces[i] * context_.dt / 2;
    }
    batch.referenceX[lane] = joint.anchorA.x;
    batch.referenceY[lane] = joint.anchorA.y;
    batch.equalities[lane] = manifold.count;
    batch.friction[lane] = batch.surfaceSpeed[lane] = batch.pivot[lane] = batch.rotationRadius[lane] = 0;
    batch.allowance[lane] = batch.impactSpeed[lane] = kInfinity;
}

void ContactLane::collide() {
    std::array<OldPoint, 2> old;
    for (int i = 0; i < constraint.count; ++i)
        old[i] = {keptPoint(i), batch.points[i].impulse[lane], batch.points[i].frictionImpulse[lane]};
    collide({old.data(), constraint.count});
}

void ContactLane::collide(std::span<const OldPoint> old) {
    const PosedHull one(*constraint.hull, bodies_[constraint.owner]);
    const PosedHull other(*constraint.otherHull, bodies_[constraint.other]);
    const double extent = constraint.minExtent;
    const double slop = slopFor(extent);
    const double travel = context_.dt * ((other.body.velocity - one.body.velocity).length() +
                                         rotationSpeedOf(one.hull, one.body, other.hull, other.body));
    const bool isCurved = one.isArc() || other.isArc();
    const double allowance =
        isCurved ? 0 : extent * std::min(tuning::kMaxTrackedTravel, tuning::kTrackedSpeed * context_.dt);
    const Tolerance tolerance{slop, slop + travel + context_.gravityMargin + allowance, context_.gravity};

    Manifold manifold = manifoldOf(one, other, tolerance);
    const double gap = manifold.separation - slop - context_.gravityMargin;
    const bool isFast = travel >= tuning::kFastTravel * extent && manifold.separation > slop;
    if (isFast)
        manifold = manifoldAhead(one, other, tolerance, context_, manifold);
    if (manifold.count > 0 && (one.hull.surface.oneWay || other.hull.surface.oneWay)) {
        const bool wasLoaded = std::ranges::any_of(old, [](const OldPoint& point) { return point.force > 0; });
        if (passesThrough(oneWayContactOf(manifold, manifold.isFlipped ? other : one, manifold.isFlipped ? one : other,
                                          wasLoaded)))
            manifold.count = 0;
    }
    if (manifold.count > 0 && context_.rules && isOnAnotherStretch())
        manifold.count = 0;
    constraint.isAhead = isFast;
    setManifold(manifold);
    takeOver(old);

    const bool pivotsOnOwner = one.hull.rotationRadius < other.hull.rotationRadius;
    batch.pivot[lane] = pivotsOnOwner == manifold.isFlipped ? 1 : 0;
    batch.rotationRadius[lane] = std::min(one.hull.rotationRadius, other.hull.rotationRadius);
    batch.allowance[lane] = manifold.count == 0 ? std::max(gap, isCurved ? 0 : slop / 2) : isFast ? 0 : allowance;

    bool mayHit = false;
    for (int i = 0; i < manifold.count && batch.impactSpeed[lane] < kInfinity; ++i) {
        const LanePoint own = point(i);
        const double approach = -own.normalSpeed(a(), b());
        mayHit |= own.separation < 2 * (approach * context_.dt + context_.gravityMargin) &&
                  approach - batch.impactSpeed[lane] > context_.dt * own.force * (a().invMass + b().invMass);
    }
    batch.flags[lane] |= mayHit ? ContactBatch::MayHit : 0;
}

void ContactLane::setManifold(const Manifold& manifold) {
    constraint.isFlipped = manifold.isFlipped;
    constraint.count = std::uint8_t(manifold.count);
    batch.a[lane] = manifold.isFlipped ? constraint.other : constraint.owner;
    batch.b[lane] = manifold.isFlipped ? constraint.owner : constraint.other;
    const SolverBody& bodyA = a();
    const SolverBody& bodyB = b();
    const int bend = manifold.count > 0 ? manifold.bend : 0;
    batch.flags[lane] = (manifold.count > 0 ? ContactBatch::HasPoint : 0) |
                        (manifold.count > 1 ? ContactBatch::HasSecondPoint : 0) |
                        (bend != 0 ? ContactBatch::IsRound : 0) | (bend < 0 ? ContactBatch::IsHollow : 0) |
                        (constraint.maxForce < kInfinity ? ContactBatch::IsCapped : 0) |
                        (constraint.joint                                  ? ContactBatch::IsJoint
                         : batch.friction[lane] > 0 || constraint.material ? ContactBatch::HasFriction
                                                                           : 0);
    batch.invInertiaA[lane] = bodyA.invInertia;
    batch.invInertiaB[lane] = bodyB.invInertia;

    for (int i = 0; i < 2; ++i) {
        const auto [normal, armA, armB, separation] =
            i < manifold.count ? manifold.points[i] : Manifold::Point{.separation = kAbsent};
        ContactBatch::Point& p = batch.points[i];
        p.normalX[lane] = normal.x;
        p.normalY[lane] = normal.y;
        p.angularA[lane] = armA.cross(normal);
        p.angularB[lane] = armB.cross(normal);
        p.tangentA[lane] = armA.dot(normal);
        p.tangentB[lane] = armB.dot(normal);
        p.separation[lane] = separation;
        p.force[lane] = p.frictionForce[lane] = p.impulse[lane] = p.frictionImpulse[lane] = 0;
        const Vec anchor = inFrameOf(bodyB, armB + normal * manifold.incidentRadius);
        batch.anchors[i].x[lane] = anchor.x;
        batch.anchors[i].y[lane] = anchor.y;
        batch.anchors[i].offset[lane] = i < manifold.count ? 0 : kAbsent;
    }

    const auto [normal, armA, armB, separation] = manifold.count > 0 ? manifold.points[0] : Manifold::Point{};
    const Vec reference = armA - normal * (bend != 0 ? manifold.referenceRadius : 0);
    const Vec localReference = inFrameOf(bodyA, reference);
    const Vec face = inFrameOf(bodyA, normal);
    batch.referenceX[lane] = localReference.x;
    batch.referenceY[lane] = localReference.y;
    batch.faceX[lane] = face.x;
    batch.faceY[lane] = face.y;
    batch.incidentRadius[lane] = manifold.incidentRadius;
    batch.referenceRadius[lane] = manifold.referenceRadius;
    batch.bend[lane] = bend;
    batch.curveBias[lane] = 0;
    if (bend < 0) {
        const double along = (bodyB.velocityAt(armB + normal * manifold.incidentRadius) - bodyA.velocityAt(reference))
                                 .dot(normal.perp());
        if (const double turn = along * context_.dt / (-manifold.referenceRadius - manifold.incidentRadius);
            std::abs(turn) < 1)
            batch.curveBias[lane] = along * turn / 2;
    }
}

void ContactLane::takeOver(std::span<const OldPoint> old) {
    if (constraint.count == 0)
        return;
    const double sign = constraint.isFlipped ? -1 : 1;
    const auto angularOf = [&](int i) {
        return constraint.isFlipped ? -batch.points[i].angularB[lane] : batch.points[i].angularA[lane];
    };
    const double squared = context_.dt * context_.dt;
    std::array<double, 2> compressions{-1, -1};
    for (const OldPoint& past : old) {
        const int i =
            constraint.count == 2 && std::abs(angularOf(1) - past.angular) < std::abs(angularOf(0) - past.angular);
        ContactBatch::Point& p = batch.points[i];
        if (sign * past.normal.dot({p.normalX[lane], p.normalY[lane]}) < tuning::kWarmStartMinCosine)
            continue;
        p.force[lane] += past.force;
        p.frictionForce[lane] += past.frictionForce;
        p.impulse[lane] += past.impulse;
        p.frictionImpulse[lane] += past.frictionImpulse;
        compressions[i] = std::max(compressions[i], past.compression * squared);
    }
    for (int i = 0; i < constraint.count; ++i) {
        const double overlap = -batch.points[i].separation[lane];
        if (overlap <= 0)
            continue;
        if (compressions[i] < 0) { // A body that slides on to the next hull is pressed in by the load that it had.
            const LanePoint own = point(i);
            const double load = (a().invMass > b().invMass ? a() : b()).lastContactForce.length() / constraint.count;
            compressions[i] = tuning::kCompliance * own.invMassWith(own, a(), b()) * load * squared;
        }
        const double compression = std::min(compressions[i], overlap);
        batch.anchors[i].offset[lane] = overlap - compression;
        batch.points[i].separation[lane] = -compression;
    }
}

void ContactLane::warmStart(double sign) const {
    for (int i = 0; i < constraint.count; ++i) {
        const LanePoint own = point(i);
        const Vec force = (own.normal * own.force + own.normal.perp() * own.frictionForce) * sign;
        a().contactForce -= force;
        a().contactTorque -= sign * (own.force * own.angularA + own.frictionForce * own.tangentA);
        b().contactForce += force;
        b().contactTorque += sign * (own.force * own.angularB + own.frictionForce * own.tangentB);
    }
}

double ContactLane::impulseToStop() const {
    LanePoint center; // The centre of pressure.
    double total = 0;
    for (int i = 0; i < constraint.count; ++i) {
        const LanePoint own = point(i);
        const double weight =
            std::max(0.0, -own.normalSpeed(a(), b())) * (trueSeparation(i) < slopFor(constraint.minExtent));
        center.normal += own.normal * weight;
        center.angularA += own.angularA * weight;
        center.angularB += own.angularB * weight;
        total += weight;
    }
    if (total == 0)
        return 0;
    center = {center.normal * (1 / total), center.angularA / total, center.angularB / total};
    const double invMass = center.invMassWith(center, a(), b());
    return invMass > 0 ? -center.normalSpeed(a(), b()) / invMass : 0;
}

bool ContactLane::touches() const {
    const bool hasMet = constraint.touched || constraint.hasHadImpact || batch.impulseSum[lane] > 0;
    const double reach =
        slopFor(constraint.minExtent) / (hasMet ? tuning::kTouchEndDivisor : tuning::kTouchBeginDivisor);
    // A point that is about to hit begins to touch with that impact, whose impulse its event reports.
    for (int i = 0; i < constraint.count; ++i) {
        if (const double separation = trueSeparation(i);
            separation < reach && (hasMet || separation < 0 ||
                                   point(i).normalSpeed(a(), b()) > -tuning::kMinInelasticSpeed * constraint.minExtent))
            return true;
    }
    return false;
}

} // namespace topple::solver
