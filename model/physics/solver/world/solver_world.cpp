// A body's state is the position x and velocity v of its centre of mass, its angle θ and its angular velocity ω. The
// scene speaks of the origin x - R(θ) c instead, where c is the local centre of mass. If an edit moves the centre by d,
// the origin keeps its motion, so v gains ω × d.

#include "model/physics/solver/world/solver_world.h"

#include "model/core/assertion.h"
#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"

namespace topple::solver {

SolverWorld::SolverWorld(const Scene& design) : SharedState{design}, indexAtSlot(design.bodies.slotCount()) {
    bodies.reserve(design.bodies.size() + 1);
    records.reserve(design.bodies.size() + 1);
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
        records.emplace_back();
    }
    const BodyIndex index = indexAtSlot[slot] = freeIndices_.back();
    freeIndices_.pop_back();
    setDesign(index, scene.bodies.sharedAt(slot));
    updateMass(index);
    isActiveStale = true;
    return index;
}

void SolverWorld::setDesign(BodyIndex index, std::shared_ptr<const Body> design) {
    bodies[index].design = design.get();
    records[index].id = design->id;
    records[index].design = std::move(design);
}

void SolverWorld::updateMass(BodyIndex index) {
    SolverBody& body = bodies[index];
    const Body& design = *body.design;
    const MassData mass = massOf(design);
    body.type = design.type;
    body.enabled = design.enabled;
    body.hasChain = std::ranges::count(design.shapes, ShapeType::Chain, &Shape::type) > 0;
    body.mass = mass.mass;
    body.inertia = design.fixedRotation ? 0 : mass.inertia;
    body.resetInverseMasses();
    if (design.fixedRotation)
        body.angularVelocity = 0;
    const Vec shift = body.armTo(mass.center);
    body.localCenter = Vec::of(mass.center);
    body.center += shift;
    body.velocity += shift.perp() * body.angularVelocity;

    const float minExtent = minExtentOf(design);
    const double maxExtent =
        design.shapes.empty() ? tuning::kShapelessRadius : reachOf(design) + body.localCenter.length();
    records[index].maxExtent = maxExtent;
    body.minExtent = minExtent > 0 ? minExtent : float(maxExtent / tuning::kHollowExtentDivisor);
}

void SolverWorld::updateHulls(BodyIndex index) {
    BodyRecord& record = records[index];
    for (Hull& hull : record.hulls)
        resting.remove(hull);
    record.hulls = bodies[index].enabled ? hullsOf(bodies[index]) : std::vector<Hull>();
    record.rotationRadius = 0;
    for (const Hull& hull : record.hulls)
        record.rotationRadius = std::max(record.rotationRadius, hull.rotationRadius);
    updateResting(index);
}

void SolverWorld::updateResting(BodyIndex index) {
    const SolverBody& body = bodies[index];
    std::uint32_t number = 0;
    for (Hull& hull : records[index].hulls) {
        resting.remove(hull);
        if (!body.awake)
            resting.insert(hull, {index, number++}, hull.boxAt(body.center, body.rotation));
    }
}

void SolverWorld::setMotion(BodyIndex index, const Motion& motion) {
    SolverBody& body = bodies[index];
    const Motion possible = possibleMotion(*body.design, scene.world, motion);
    body.place(Vec::of(possible.position), possible.angle);
    body.velocity = Vec::of(possible.linearVelocity);
    body.angularVelocity = possible.angularVelocity;
    body.awake = possible.awake;
    records[index].restartSleepTimer(body);
    isActiveStale = true;
}

void SolverWorld::removeBody(Slot slot) {
    const BodyIndex index = std::exchange(indexAtSlot[slot], kGround);
    TOPPLE_ASSERT(index != kGround);
    for (Hull& hull : records[index].hulls)
        resting.remove(hull);
    bodies[index] = {};
    records[index] = {};
    freeIndices_.push_back(index);
    isActiveStale = true;
}

void SolverWorld::dropContactsOf(const std::unordered_set<BodyId>& ids) {
    std::vector<bool> isDropped(records.size());
    for (BodyIndex index = 1; index < records.size(); ++index)
        isDropped[index] = !records[index].design;
    for (const BodyId id : ids)
        isDropped[indexOf(id)] = true;
    for (BodyIndex index = 1; index < records.size(); ++index)
        std::erase_if(records[index].contacts,
                      [&](const Contact& contact) { return isDropped[index] || isDropped[contact.other]; });
    std::erase_if(overlaps,
                  [&](const SensorOverlap& overlap) { return ids.contains(overlap.a) || ids.contains(overlap.b); });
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

void SolverWorld::listActive() {
    active.clear();
    for (BodyIndex index = 0; index < bodies.size(); ++index) {
        if (bodies[index].isActive())
            active.push_back(index);
    }
    const auto idOf = [this](BodyIndex index) { return records[index].id; };
    if (!std::ranges::is_sorted(active, {}, idOf))
        std::ranges::sort(active, {}, idOf);
    isActiveStale = false;
}

void SolverWorld::wake(BodyIndex index) {
    SolverBody& body = bodies[index];
    if (body.type == BodyType::Static)
        return;
    records[index].restartSleepTimer(body);
    if (!std::exchange(body.awake, true)) {
        updateResting(index);
        isActiveStale = true;
    }
}

void SolverWorld::putToSleep(BodyIndex index) {
    SolverBody& body = bodies[index];
    body.awake = false;
    body.velocity = {};
    body.angularVelocity = 0;
    updateResting(index);
}

} // namespace topple::solver
