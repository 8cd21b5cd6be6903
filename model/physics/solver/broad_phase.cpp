// The broad phase is a dynamic AABB tree. Each hull has a swept AABB, which covers its motion in one sub-step, and a
// fat AABB in the tree, which covers a few steps. Only a hull that has left its fat AABB is inserted and paired again.

#include "model/physics/solver/broad_phase.h"

#include "model/core/assertion.h"
#include "model/physics/common/tuning.h"

#include <box2d/b2_dynamic_tree.h>

#include <bit>
#include <utility>

namespace topple::solver {
namespace {

b2AABB inTreeUnits(const Aabb& box) {
    return {{float(box.low.x * tuning::kTreeScale), float(box.low.y * tuning::kTreeScale)},
            {float(box.high.x * tuning::kTreeScale), float(box.high.y * tuning::kTreeScale)}};
}

Aabb fatAabbFor(const Aabb& sweep, const Hull& hull, const SolverBody& body) {
    if (body.type == BodyType::Static)
        return sweep;
    const double seconds = std::min(tuning::kFatTime, tuning::kMaxFatTravel * hull.minExtent / body.velocity.length());
    return sweep.grown(std::min(tuning::kFatMargin * hull.minExtent, tuning::kMaxFatMargin), body.velocity * seconds);
}

} // namespace

BroadPhase::BroadPhase() : tree_(std::make_unique<b2DynamicTree>()) {}
BroadPhase::~BroadPhase() = default;

template <class Visit>
void BroadPhase::query(const Aabb& box, const Visit& visit) const {
    struct Callback {
        const b2DynamicTree& tree;
        const Visit& visit;

        bool QueryCallback(int32 node) {
            visit(HullIndex(std::bit_cast<std::uintptr_t>(tree.GetUserData(node))));
            return true;
        }
    } callback{*tree_, visit};
    tree_->Query(&callback, inTreeUnits(box));
}

void BroadPhase::add(SolverBody& body, BodyIndex index) {
    TOPPLE_ASSERT(body.hulls.empty());
    for (Hull& hull : hullsOf(body, index)) {
        if (freeIndices_.empty()) {
            freeIndices_.push_back(HullIndex(hulls_.size()));
            hulls_.emplace_back();
            sweeps_.emplace_back();
            proxies_.emplace_back();
        }
        body.hulls.push_back(freeIndices_.back());
        hulls_[freeIndices_.back()] = std::move(hull);
        freeIndices_.pop_back();
    }
    synchronize(body);
}

void BroadPhase::remove(SolverBody& body) {
    for (const HullIndex index : std::exchange(body.hulls, {})) {
        tree_->DestroyProxy(std::exchange(proxies_[index].node, -1));
        proxies_[index].fatAabb = {};
        markUnpaired(index);
        freeIndices_.push_back(index);
    }
}

void BroadPhase::synchronize(const SolverBody& body, const StepContext& context) {
    for (const HullIndex index : body.hulls) {
        Hull& hull = hulls_[index];
        Aabb box;
        for (std::size_t i = 0; i < hull.corners.size(); ++i) {
            hull.worldCorners[i] = {body.center + body.rotation * hull.corners[i].point,
                                    body.rotation * hull.corners[i].normal};
            box.add(hull.worldCorners[i].point);
        }
        // No rotation moves a point by more than twice its distance from the centre.
        const double rotationSweep = std::min(std::abs(body.angularVelocity) * context.dt, 2.0) * hull.rotationRadius;
        const Aabb& sweep = sweeps_[index] = box.grown(
            hull.radius + slopFor(hull.minExtent) + rotationSweep + context.gravityMargin, body.velocity * context.dt);

        Proxy& proxy = proxies_[index];
        const bool fits = proxy.fatAabb.contains(sweep);
        if (fits && proxy.fatAabb.halfPerimeter() < tuning::kMaxFatRatio * sweep.halfPerimeter())
            continue;
        const Aabb fatAabb = fatAabbFor(sweep, hull, body);
        if (fits && proxy.fatAabb.halfPerimeter() < tuning::kMaxFatRatio * fatAabb.halfPerimeter())
            continue;
        if (proxy.node >= 0)
            tree_->DestroyProxy(proxy.node);
        proxy.fatAabb = fatAabb;
        proxy.node = tree_->CreateProxy(inTreeUnits(fatAabb), std::bit_cast<void*>(std::uintptr_t{index}));
        markUnpaired(index);
    }
}

void BroadPhase::pairAgain(const SolverBody& body) {
    for (const HullIndex index : body.hulls)
        markUnpaired(index);
}

void BroadPhase::markUnpaired(HullIndex index) {
    if (!std::exchange(proxies_[index].isUnpaired, true))
        unpaired_.push_back(index);
}

std::vector<BodyIndex> BroadPhase::bodiesNear(const SolverBody& body) const {
    std::vector<BodyIndex> found;
    for (const HullIndex index : body.hulls) {
        query(sweeps_[index], [&](HullIndex other) {
            if (sweeps_[other].overlaps(sweeps_[index]))
                found.push_back(hulls_[other].body);
        });
    }
    return found;
}

std::optional<BodyIndex> BroadPhase::updatePairs(const SolverBodies& bodies) {
    if (unpaired_.empty())
        return std::nullopt;
    const auto isActive = [&](HullIndex index) { return bodies[hulls_[index].body].isActive(); };
    std::erase_if(pairs_, [&](const Pair& pair) { return proxies_[pair.a].isUnpaired || proxies_[pair.b].isUnpaired; });
    const std::size_t kept = pairs_.size();

    const std::size_t maxPairs = tuning::kMaxPairs + tuning::kMaxPairsPerHull * hullCount();
    std::size_t visits = 0;
    for (const HullIndex index : unpaired_) {
        if (proxies_[index].node < 0)
            continue;
        const Hull& hull = hulls_[index];
        query(proxies_[index].fatAabb, [&](HullIndex otherIndex) {
            ++visits;
            const Hull& other = hulls_[otherIndex];
            if ((proxies_[otherIndex].isUnpaired && otherIndex < index) || other.body == hull.body ||
                !(isActive(index) || isActive(otherIndex)) ||
                !(bodies[hull.body].isDynamic() || bodies[other.body].isDynamic() || hull.shape->sensor ||
                  other.shape->sensor) ||
                (hull.shape->type == ShapeType::Chain && other.shape->type == ShapeType::Chain) ||
                !filtersCollide(*hull.shape, *other.shape))
                return;
            const auto [a, b] =
                hull.bodyId < other.bodyId ? std::pair(index, otherIndex) : std::pair(otherIndex, index);
            pairs_.push_back(
                {{keyOfBodies(hull.bodyId, other.bodyId), std::uint64_t(hulls_[a].number) << 32 | hulls_[b].number},
                 a,
                 b});
        });
        if (pairs_.size() > maxPairs || visits > tuning::kMaxVisitsPerPair * maxPairs) {
            pairs_.resize(kept);
            return hull.body;
        }
    }
    for (const HullIndex index : unpaired_)
        proxies_[index].isUnpaired = false;
    unpaired_.clear();
    const auto firstNew = pairs_.begin() + std::ptrdiff_t(kept);
    std::ranges::sort(firstNew, pairs_.end(), {}, &Pair::key);
    std::ranges::inplace_merge(pairs_, firstNew, {}, &Pair::key);
    return std::nullopt;
}

} // namespace topple::solver
