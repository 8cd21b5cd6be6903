// Joint islands are the connected components of the graph whose nodes are dynamic bodies and whose edges are joints.
// They are found by union-find, and only after a change. Their order follows from the joints' ids alone.

#include "model/physics/solver/joints/joint_graph.h"

#include "model/physics/solver/base/union_find.h"
#include "model/scene/structure.h"

namespace topple::solver {

void JointGraph::resolve(JointConstraint& constraint, const SharedState& shared, const IndexFinder& indexOf) const {
    const Scene& scene = shared.scene;
    if (!constraint.joint) {
        constraint.acts = true;
        constraint.ends[0].b = indexOf(constraint.hand.body);
        constraint.spring = HandSpring(constraint.hand.load).spring;
        return;
    }
    const Joint& joint = *constraint.joint;
    const auto endsOf = [&](const Joint& of) {
        return JointConstraint::Ends{&of, indexOf(of.bodyA), indexOf(of.bodyB)};
    };
    constraint.acts = !constraint.broken;
    if (joint.type == JointType::Gear) {
        const JointConstraint& first = joints.at(joint.joint1);
        const JointConstraint& second = joints.at(joint.joint2);
        constraint.acts &= !first.broken && !second.broken && whyGearIsIdle(scene, joint).empty();
        constraint.ends = {endsOf(*first.joint), endsOf(*second.joint)};
        return;
    }
    constraint.ends = {endsOf(joint), {}};
    const auto massAt = [&](BodyId id) { return joint.isSpring() ? sprungMassOf(joint, scene.bodies.find(id)) : 0; };
    constraint.spring = springOf(joint, massAt(joint.bodyA), massAt(joint.bodyB));
    constraint.drive = MotorDrive(joint, shared.keysDown);
    constraint.correctionRate = joint.correctionFactor * double(scene.world.stepsPerSecond);
}

void JointGraph::update(const SharedState& shared, SolverBodies& bodies, const IndexFinder& indexOf) {
    if (!std::exchange(isStale_, false))
        return;
    for (SolverBody& body : bodies)
        body.hasJoints = false;
    acting_.clear();
    joinedPairs_.clear();
    const auto add = [&](JointConstraint& constraint) {
        resolve(constraint, shared, indexOf);
        for (JointConstraint::Ends& ends : constraint.ends)
            std::tie(ends.localA, ends.localB) = std::tie(ends.a, ends.b);
        bool movesAny = false;
        for (const BodyIndex index : bodiesOf(constraint)) {
            bodies[index].hasJoints = true;
            constraint.acts &= bodies[index].enabled;
            movesAny |= bodies[index].isDynamic();
        }
        constraint.acts &= movesAny;
        if (!constraint.acts)
            return;
        acting_.push_back(&constraint);
        if (constraint.joint && !constraint.joint->collideConnected)
            joinedPairs_.insert(std::apply(keyOfBodies, shared.scene.bodiesOf(*constraint.joint)));
    };
    for (auto& [id, constraint] : joints)
        add(constraint);
    for (auto& [hand, constraint] : hands)
        add(constraint);
    formIslands(bodies);
}

void JointGraph::formIslands(const SolverBodies& bodies) {
    const auto firstDynamicOf = [&](const JointConstraint& constraint) {
        const auto ends = bodiesOf(constraint);
        return *std::ranges::find_if(ends, [&](BodyIndex index) { return bodies[index].isDynamic(); });
    };
    UnionFind sets(bodies.size());
    for (const JointConstraint* constraint : acting_) {
        for (const BodyIndex index : bodiesOf(*constraint)) {
            if (bodies[index].isDynamic())
                sets.unite(index, firstDynamicOf(*constraint));
        }
    }
    std::unordered_map<BodyIndex, std::size_t> islandOfRoot;
    std::vector<std::vector<JointConstraint*>> lists;
    for (JointConstraint* constraint : acting_) {
        const auto [entry, isNew] = islandOfRoot.emplace(sets.find(firstDynamicOf(*constraint)), lists.size());
        if (isNew)
            lists.emplace_back();
        lists[entry->second].push_back(constraint);
    }
    islands_.clear();
    islandOf_.clear();
    for (std::vector<JointConstraint*>& list : lists) {
        for (const BodyIndex member : islands_.emplace_back(std::move(list), bodies).dynamicBodies())
            islandOf_[member] = islands_.size() - 1;
    }
}

const JointIsland* JointGraph::islandOf(BodyIndex body) const {
    const auto found = islandOf_.find(body);
    return found == islandOf_.end() ? nullptr : &islands_[found->second];
}

} // namespace topple::solver
