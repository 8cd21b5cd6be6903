#include "model/physics/solver/links.h"

#include "model/physics/solver/groups.h"
#include "model/scene/structure.h"

namespace topple::solver {

void Links::resolve(Link& link, const Scene& scene, const MoverFinder& moverOf) const {
    if (!link.joint) {
        link.acts = true;
        link.ends[0].b = moverOf(link.hand.body);
        link.spring = Grip(link.hand.load).spring;
        return;
    }
    const Joint& joint = *link.joint;
    const auto endsOf = [&](const Joint& of) { return Link::Ends{&of, moverOf(of.bodyA), moverOf(of.bodyB)}; };
    link.acts = !link.broken;
    if (joint.type == JointType::Gear) {
        const Link& first = joints.at(joint.joint1);
        const Link& second = joints.at(joint.joint2);
        link.acts &= !first.broken && !second.broken && whyGearIsIdle(scene, joint).isEmpty();
        link.ends = {endsOf(*first.joint), endsOf(*second.joint)};
        return;
    }
    link.ends = {endsOf(joint), {}};
    const auto massAt = [&](BodyId id) { return joint.isSpring() ? sprungMassOf(joint, scene.bodies.find(id)) : 0; };
    link.spring = springOf(joint, massAt(joint.bodyA), massAt(joint.bodyB));
    link.drive = MotorDrive(joint, keysDown);
    link.correctionRate = joint.correctionFactor * double(scene.world.stepsPerSecond);
}

void Links::update(const Scene& scene, Movers& movers, const MoverFinder& moverOf) {
    if (!std::exchange(isStale_, false))
        return;
    for (Mover& mover : movers) {
        mover.linked = false;
        mover.invMass = mover.mass > 0 ? 1 / mover.mass : 0;
        mover.invInertia = mover.inertia > 0 ? 1 / mover.inertia : 0;
    }
    acting_.clear();
    joinedPairs_.clear();
    const auto takeUp = [&](Link& link) {
        resolve(link, scene, moverOf);
        bool movesAny = false;
        for (const MoverIndex index : moversOf(link)) {
            movers[index].linked = true;
            link.acts &= movers[index].enabled;
            movesAny |= movers[index].isDynamic();
        }
        link.acts &= movesAny;
        if (!link.acts)
            return;
        acting_.push_back(&link);
        if (link.joint && !link.joint->collideConnected)
            joinedPairs_.insert(std::apply(keyOfBodies, scene.bodiesOf(*link.joint)));
    };
    for (auto& [id, link] : joints)
        takeUp(link);
    for (auto& [hand, link] : hands)
        takeUp(link);
    formLinkages(movers);
}

void Links::formLinkages(const Movers& movers) {
    const auto firstDynamicOf = [&](const Link& link) {
        const auto ends = moversOf(link);
        return *std::ranges::find_if(ends, [&](MoverIndex index) { return movers[index].isDynamic(); });
    };
    Groups groups(movers.size());
    for (const Link* link : acting_) {
        for (const MoverIndex index : moversOf(*link)) {
            if (movers[index].isDynamic())
                groups.join(index, firstDynamicOf(*link));
        }
    }
    std::unordered_map<MoverIndex, std::size_t> placeOfLeader;
    std::vector<std::vector<Link*>> lists;
    for (Link* link : acting_) {
        const auto [entry, isNew] = placeOfLeader.emplace(groups.leaderOf(firstDynamicOf(*link)), lists.size());
        if (isNew)
            lists.emplace_back();
        lists[entry->second].push_back(link);
    }
    linkages_.clear();
    linkageOf_.clear();
    for (std::vector<Link*>& list : lists) {
        for (const MoverIndex member : linkages_.emplace_back(std::move(list), movers).members())
            linkageOf_[member] = linkages_.size() - 1;
    }
}

Linkage* Links::linkageOf(MoverIndex mover) {
    const auto found = linkageOf_.find(mover);
    return found == linkageOf_.end() ? nullptr : &linkages_[found->second];
}

std::vector<BodyId> Links::setKey(const KeyChange& change) {
    const std::set<QString> before = keysDown;
    if (change.down && !change.key.isEmpty())
        keysDown.insert(change.key);
    else
        keysDown.erase(change.key);
    std::vector<BodyId> driven;
    for (auto& [id, link] : joints) {
        link.drive = MotorDrive(*link.joint, keysDown);
        if (link.drive != MotorDrive(*link.joint, before))
            driven.insert(driven.end(), {link.joint->bodyA, link.joint->bodyB});
    }
    return driven;
}

std::vector<BodyId> Links::finishStep(std::vector<JointId>& broken) {
    std::vector<BodyId> freed;
    for (Link* link : acting_) {
        if (link->tallySeconds == 0)
            continue;
        const double rate = 1 / std::exchange(link->tallySeconds, 0);
        const Load tally = std::exchange(link->tally, {});
        link->load = {tally.force * rate, tally.torque * rate, tally.tension * rate};
        if (link->joint && link->joint->breakForce && link->load.force.length() > *link->joint->breakForce) {
            isStale_ = link->broken = true;
            broken.push_back(link->joint->id);
            freed.insert(freed.end(), {link->joint->bodyA, link->joint->bodyB});
        }
    }
    return freed;
}

} // namespace topple::solver
