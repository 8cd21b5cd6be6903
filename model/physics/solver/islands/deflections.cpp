// The broad phase's pairs hold while each body stays near a straight path. One that an impact or a force takes off its
// path is swept again for the rest of the step, and looked up among the first sweeps, the resting hulls and the other
// deflected hulls. What it finds in its own island, and what cannot move, gets a contact at once.

#include "model/physics/solver/islands/deflections.h"

#include <set>

namespace topple::solver {

void Deflections::begin() {
    sweeps.clear();
    links.clear();
    waypoints.clear();
    sweepIndices_.clear();
    boxes_.clear();
    tree_.build({});
    paths_.resize(group_.dynamicCount());
    forEachIndex(paths_.size(), 8 * tuning::kBodyTaskSize, [this](std::size_t local) { predict(BodyIndex(local)); });
}

void Deflections::predict(BodyIndex local) {
    const SolverBody& body = group_.bodies[local];
    const double margins = group_.islandOf(local).cost > tuning::kSmallIsland ? tuning::kLargeIslandMargins : 1;
    paths_[local] = {body.center - body.velocity * group_.time(),
                     body.velocity,
                     body.angle,
                     std::abs(body.angularVelocity) * (group_.world().stepSeconds() - group_.time()),
                     group_.world().records[group_.worldIndices[local]].rotationRadius,
                     margins * group_.scope().broadPhase.marginOf(body)};
}

void Deflections::findNear(BodyIndex local, std::vector<Found>& found) const {
    const auto& [world, broadPhase, islands, input, forceTargets, localIndices] = group_.scope();
    const SolverBody& body = group_.bodies[local];
    const double left = world.stepSeconds() - group_.time();
    const std::size_t first = found.size();
    std::vector<std::pair<const Hull*, const Hull*>> known;
    group_.contacts.forEachOf(local, [&](std::uint32_t, const ContactConstraint& contact) {
        known.push_back(contact.owner == local ? std::pair(contact.hull, contact.otherHull)
                                               : std::pair(contact.otherHull, contact.hull));
    });
    std::ranges::sort(known);
    const Group::LocalIsland& island = group_.islandOf(local);
    const auto localIn = [&, &localIndices = localIndices](BodyIndex index) {
        const BodyIndex other = localIndices[index];
        return other >= island.first && other < island.end && group_.worldIndices[other] == index ? std::optional(other)
                                                                                                  : std::nullopt;
    };
    for (HullRef own{group_.worldIndices[local], 0}; own.number < world.records[own.body].hulls.size(); ++own.number) {
        const auto consider = [&, &world = world, &broadPhase = broadPhase](HullRef ref) {
            if (std::ranges::binary_search(known, std::pair(&world.hull(own), &world.hull(ref))) ||
                ref.body == own.body)
                return;
            const std::optional<BodyIndex> other = localIn(ref.body);
            if (broadPhase.mayTouch(own, body, ref,
                                    other ? group_.bodies[*other] : world.bodies[ref.body].after(group_.time()),
                                    left) &&
                broadPhase.areSolid(own, ref))
                found.push_back({local, own.number, ref, !other && world.bodies[ref.body].isDynamic()});
        };
        const Aabb box = broadPhase.sweepOf(world.hull(own), body, left);
        broadPhase.queryActive(box, consider);
        broadPhase.queryResting(box, body, consider);
        tree_.query(box, [&](std::uint32_t index) {
            if (boxes_[index].overlaps(box) && localIn(sweeps[index].hull.body))
                consider(sweeps[index].hull);
        });
    }
    std::ranges::sort(std::span(found).subspan(first), {}, [&world = world](const Found& each) {
        return std::tuple(world.records[each.other.body].id, each.hull, each.other.number);
    });
}

void Deflections::pairAgain(std::span<const BodyIndex> locals, std::vector<std::uint32_t>& added) {
    const SolverWorld& world = group_.world();
    const BroadPhase& broadPhase = group_.scope().broadPhase;
    bool hasNewSweeps = false;
    for (const BodyIndex local : locals) {
        const SolverBody& body = group_.bodies[local];
        const BodyIndex index = group_.worldIndices[local];
        predict(local);
        waypoints.push_back({index, group_.time() / world.stepSeconds(), body.center});
        for (HullRef ref{index, 0}; ref.number < world.records[index].hulls.size(); ++ref.number) {
            const Aabb box = broadPhase.sweepOf(world.hull(ref), body, world.stepSeconds() - group_.time());
            if (broadPhase.firstSweepOf(group_.scope().islands.activeIndexOf(index), ref.number)
                    .grown(broadPhase.marginOf(body))
                    .contains(box))
                continue;
            const auto [entry, isNew] = sweepIndices_.emplace(&world.hull(ref), std::uint32_t(sweeps.size()));
            if (isNew) {
                sweeps.push_back({ref});
                boxes_.emplace_back();
            }
            sweeps[entry->second].box.add(box.low);
            sweeps[entry->second].box.add(box.high);
            boxes_[entry->second] = box;
            hasNewSweeps = true;
        }
    }
    if (hasNewSweeps)
        tree_.build(boxes_);

    constexpr std::size_t kGrain = tuning::kBodyTaskSize / 4;
    const std::size_t chunkCount = (locals.size() + kGrain - 1) / kGrain;
    found_.resize(std::max(found_.size(), chunkCount));
    forEachRange(locals.size(), kGrain, [&](std::size_t begin, std::size_t end) {
        found_[begin / kGrain].clear();
        for (std::size_t i = begin; i < end; ++i)
            findNear(locals[i], found_[begin / kGrain]);
    });
    const std::size_t maxContacts = tuning::kMaxPairs + tuning::kMaxPairsPerHull * group_.dynamicCount();
    std::set<std::pair<const Hull*, const Hull*>> paired; // A new pair may have been found from both sides.
    for (const std::vector<Found>& chunk : std::span(found_).first(chunkCount)) {
        for (const auto& [local, hull, other, isLink] : chunk) {
            const HullRef own{group_.worldIndices[local], hull};
            if (isLink) {
                links.emplace_back(own.body, other.body);
            } else if (paired.insert(std::minmax({&world.hull(own), &world.hull(other)}, std::less())).second &&
                       group_.contacts.size() < 2 * maxContacts) {
                const BodyIndex otherLocal = group_.localOf(other.body);
                added.push_back(local < otherLocal ? group_.addContact(local, hull, other)
                                                   : group_.addContact(otherLocal, other.number, own));
                group_.contacts[added.back()].fill();
            }
        }
    }
}

} // namespace topple::solver
