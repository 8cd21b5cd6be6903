// A body's state is the position x and velocity v of its centre of mass, its angle θ and its angular velocity ω. The
// scene speaks of the origin x - R(θ) c instead, where c is the local centre of mass. If an edit moves the centre by d,
// the origin keeps its motion, so v gains ω × d.

#include "model/physics/solver/solver_world.h"

#include "model/core/assertion.h"
#include "model/physics/common/tuning.h"
#include "model/scene/items/shape_geometry.h"

namespace topple::solver {

SolverWorld::SolverWorld(const Scene& design) : SharedState{design}, indexAtSlot(design.bodies.slotCount()) {
    bodies.reserve(design.bodies.size() + 1);
    for (Slot slot = 0; slot < design.joints.slotCount(); ++slot) {
        if (const auto& joint = design.joints.sharedAt(slot))
            jointGraph.joints[joint->id].joint = joint;
    }
}

BodyIndex SolverWorld::addBody(Slot slot) {
    TOPPLE_ASSERT(indexAtSlot[slot] == kGround);
    if (freeIndices_.empty()) {
        freeIndices_.push_back(BodyIndex(bodies.size()));
        bodies.emplace_back();
    }
    const BodyIndex index = indexAtSlot[slot] = freeIndices_.back();
    freeIndices_.pop_back();
    bodies[index].design = scene.bodies.sharedAt(slot);
    bodyCounts.count(*bodies[index].design);
    updateMass(index);
    areIslandsStale = true;
    return index;
}

void SolverWorld::updateMass(BodyIndex index) {
    SolverBody& body = bodies[index];
    const Body& design = *body.design;
    const MassData mass = massOf(design);
    body.type = design.type;
    body.enabled = design.enabled;
    body.mass = mass.mass;
    body.inertia = design.fixedRotation ? 0 : mass.inertia;
    body.invMass = body.mass > 0 ? 1 / body.mass : 0;
    body.invInertia = body.inertia > 0 ? 1 / body.inertia : 0;
    if (design.fixedRotation)
        body.angularVelocity = 0;
    const Vec shift = body.armTo(mass.center);
    body.localCenter = Vec::of(mass.center);
    body.center += shift;
    body.velocity += shift.perp() * body.angularVelocity;

    const double minExtent = minExtentOf(design);
    body.maxExtent = design.shapes.empty() ? tuning::kShapelessRadius : reachOf(design) + body.localCenter.length();
    body.minExtent = minExtent > 0 ? minExtent : body.maxExtent / tuning::kHollowExtentDivisor;
}

void SolverWorld::updateHulls(BodyIndex index) {
    broadPhase.remove(bodies[index]);
    if (bodies[index].enabled)
        broadPhase.add(bodies[index], index);
}

void SolverWorld::setMotion(BodyIndex index, const Motion& motion) {
    SolverBody& body = bodies[index];
    const Motion possible = possibleMotion(*body.design, scene.world, motion);
    body.place(Vec::of(possible.position), possible.angle);
    body.velocity = Vec::of(possible.linearVelocity);
    body.angularVelocity = possible.angularVelocity;
    body.awake = possible.awake;
    body.restartSleepTimer();
    areIslandsStale = true;
}

void SolverWorld::removeBody(Slot slot) {
    const BodyIndex index = std::exchange(indexAtSlot[slot], kGround);
    TOPPLE_ASSERT(index != kGround);
    bodyCounts.count(*bodies[index].design, -1);
    broadPhase.remove(bodies[index]);
    bodies[index] = {};
    freeIndices_.push_back(index);
    areIslandsStale = true;
}

BodyIndex SolverWorld::indexOf(BodyId id) const {
    const auto slot = scene.bodies.slotOf(id);
    return slot ? indexAtSlot[*slot] : kGround;
}

Motion SolverWorld::motionOf(BodyIndex index) const {
    constexpr double kTurn = 2 * std::numbers::pi;
    constexpr double kWholeTurnsToLimit = kTurn * int(kWorldLimit / kTurn);
    const SolverBody& body = bodies[index];
    const double angle = std::abs(body.angle) > kWorldLimit ? std::fmod(body.angle, kWholeTurnsToLimit) : body.angle;
    return {body.origin().rounded(), float(angle), body.velocity.rounded(), float(body.angularVelocity), body.awake};
}

void SolverWorld::updateJointGraph() {
    jointGraph.update(*this, bodies, [this](BodyId id) { return indexOf(id); });
}

void SolverWorld::wake(BodyIndex index) {
    SolverBody& body = bodies[index];
    if (body.type == BodyType::Static)
        return;
    body.restartSleepTimer();
    if (!std::exchange(body.awake, true)) {
        broadPhase.pairAgain(body);
        areIslandsStale = true;
    }
}

void SolverWorld::putToSleep(BodyIndex index) {
    SolverBody& body = bodies[index];
    body.awake = false;
    body.velocity = {};
    body.angularVelocity = 0;
    broadPhase.synchronize(body);
}

} // namespace topple::solver
