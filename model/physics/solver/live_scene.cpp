#include "model/physics/solver/live_scene.h"

#include "model/scene/shape_geometry.h"

namespace topple::solver {

LiveScene::LiveScene(const Scene& design) : scene(design), moverAtSlot(design.bodies.slotCount()) {
    movers.reserve(design.bodies.size() + 1);
    for (Slot slot = 0; slot < design.joints.slotCount(); ++slot) {
        if (const auto& joint = design.joints.sharedAt(slot))
            links.joints[joint->id].joint = joint;
    }
}

MoverIndex LiveScene::addBody(Slot slot) {
    if (gaps_.empty()) {
        gaps_.push_back(MoverIndex(movers.size()));
        movers.emplace_back();
    }
    const MoverIndex index = moverAtSlot[slot] = gaps_.back();
    gaps_.pop_back();
    movers[index].body = scene.bodies.sharedAt(slot);
    bodyCounts.count(*movers[index].body);
    takeMass(index);
    isStirred = true;
    return index;
}

void LiveScene::takeMass(MoverIndex index) {
    Mover& mover = movers[index];
    const Body& body = *mover.body;
    const MassData mass = massOf(body);
    mover.type = body.type;
    mover.enabled = body.enabled;
    mover.mass = mass.mass;
    mover.inertia = body.fixedRotation ? 0 : mass.inertia;
    mover.invMass = mover.mass > 0 ? 1 / mover.mass : 0;
    mover.invInertia = mover.inertia > 0 ? 1 / mover.inertia : 0;
    if (body.fixedRotation)
        mover.spin = 0;
    const Vec shift = mover.armTo(mass.center);
    mover.localCenter = Vec::of(mass.center);
    mover.center += shift;
    mover.velocity += shift.left() * mover.spin;

    constexpr double kSizeWithoutShapes = 0.1;
    const double minExtent = minExtentOf(body);
    mover.reach = body.shapes.empty() ? kSizeWithoutShapes : reachOf(body) + mover.localCenter.length();
    mover.minExtent = minExtent > 0 ? minExtent : mover.reach / 10;
}

void LiveScene::takeHulls(MoverIndex index) {
    neighbours.remove(movers[index]);
    if (movers[index].enabled)
        neighbours.add(movers[index], index);
}

void LiveScene::setMotion(MoverIndex index, const Motion& motion) {
    Mover& mover = movers[index];
    const Motion possible = possibleMotion(*mover.body, scene.world, motion);
    mover.place(Vec::of(possible.position), possible.angle);
    mover.velocity = Vec::of(possible.linearVelocity);
    mover.spin = possible.angularVelocity;
    mover.awake = possible.awake;
    mover.restartRest();
    isStirred = true;
}

void LiveScene::removeBody(Slot slot) {
    const MoverIndex index = std::exchange(moverAtSlot[slot], kGround);
    bodyCounts.count(*movers[index].body, -1);
    neighbours.remove(movers[index]);
    movers[index] = {};
    gaps_.push_back(index);
    isStirred = true;
}

void LiveScene::shiftBodies(Slot first, Slot by) {
    const Slot end = scene.bodies.slotCount();
    moverAtSlot.resize(std::max<std::size_t>(moverAtSlot.size(), end + by));
    for (Slot slot = end; slot-- > first;) {
        if (std::shared_ptr<const Body> body = scene.bodies.sharedAt(slot)) {
            scene.bodies.remove(body->id);
            scene.bodies.putAt(slot + by, std::move(body));
            moverAtSlot[slot + by] = std::exchange(moverAtSlot[slot], kGround);
        }
    }
}

MoverIndex LiveScene::moverOf(BodyId id) const {
    const auto slot = scene.bodies.slotOf(id);
    return slot ? moverAtSlot[*slot] : kGround;
}

Motion LiveScene::motionOf(MoverIndex index) const {
    constexpr double kTurn = 2 * std::numbers::pi;
    constexpr double kWholeTurnsToLimit = kTurn * int(kWorldLimit / kTurn);
    const Mover& mover = movers[index];
    const double angle = std::abs(mover.angle) > kWorldLimit ? std::fmod(mover.angle, kWholeTurnsToLimit) : mover.angle;
    return {mover.origin().rounded(), float(angle), mover.velocity.rounded(), float(mover.spin), mover.awake};
}

void LiveScene::updateLinks() {
    links.update(scene, movers, [this](BodyId id) { return moverOf(id); });
}

void LiveScene::wake(MoverIndex index) {
    Mover& mover = movers[index];
    if (mover.type == BodyType::Static)
        return;
    mover.restartRest();
    if (!std::exchange(mover.awake, true)) {
        neighbours.pairAgain(mover);
        isStirred = true;
    }
}

void LiveScene::putToSleep(MoverIndex index) {
    Mover& mover = movers[index];
    mover.awake = false;
    mover.velocity = {};
    mover.spin = 0;
    neighbours.place(mover);
}

} // namespace topple::solver
