#include "model/physics/solver/neighbours.h"

#include <box2d/b2_dynamic_tree.h>

#include <bit>

namespace topple::solver {
namespace {

/// The tree pads each box by 0.1 of its units, which in metres would make neighbours of hundreds of grains.
b2AABB inTreeUnits(const Box& box) {
    constexpr double kScale = 1024;
    return {{float(box.low.x * kScale), float(box.low.y * kScale)},
            {float(box.high.x * kScale), float(box.high.y * kScale)}};
}

/// Enough for a few steps.
Box roomFor(const Box& sweep, const Hull& hull, const Mover& mover) {
    constexpr double kSecondsAhead = 1.0 / 12;
    if (mover.type == BodyType::Static)
        return sweep;
    const double seconds = std::min(kSecondsAhead, 8 * hull.minExtent / mover.velocity.length());
    return sweep.grown(std::min(0.4 * hull.minExtent, 0.1), mover.velocity * seconds);
}

} // namespace

Neighbours::Neighbours() : tree_(std::make_unique<b2DynamicTree>()) {}
Neighbours::~Neighbours() = default;

template <class Visit>
void Neighbours::query(const Box& box, const Visit& visit) const {
    struct Callback {
        const b2DynamicTree& tree;
        const Visit& visit;

        bool QueryCallback(int32 proxy) {
            visit(HullIndex(std::bit_cast<std::uintptr_t>(tree.GetUserData(proxy))));
            return true;
        }
    } callback{*tree_, visit};
    tree_->Query(&callback, inTreeUnits(box));
}

void Neighbours::add(Mover& mover, MoverIndex index) {
    for (Hull& hull : hullsOf(mover, index)) {
        if (gaps_.empty()) {
            gaps_.push_back(HullIndex(hulls_.size()));
            hulls_.emplace_back();
            sweeps_.emplace_back();
            berths_.emplace_back();
        }
        mover.hulls.push_back(gaps_.back());
        hulls_[gaps_.back()] = std::move(hull);
        gaps_.pop_back();
    }
    place(mover);
}

void Neighbours::remove(Mover& mover) {
    for (const HullIndex index : std::exchange(mover.hulls, {})) {
        tree_->DestroyProxy(std::exchange(berths_[index].proxy, -1));
        berths_[index].room = {};
        markUnpaired(index);
        gaps_.push_back(index);
    }
}

void Neighbours::place(const Mover& mover, const Tick& tick) {
    for (const HullIndex index : mover.hulls) {
        Hull& hull = hulls_[index];
        Box box;
        for (std::size_t i = 0; i < hull.corners.size(); ++i) {
            hull.placed[i] = {mover.center + mover.turn * hull.corners[i].point, mover.turn * hull.corners[i].normal};
            box.add(hull.placed[i].point);
        }
        const double whirl = std::min(std::abs(mover.spin) * tick.seconds, 2.0) * hull.lever;
        const Box& sweep = sweeps_[index] =
            box.grown(hull.radius + slopFor(hull.minExtent) + whirl + tick.fall, mover.velocity * tick.seconds);

        Berth& berth = berths_[index];
        const bool fits = berth.room.contains(sweep);
        if (fits && berth.room.span() < 2 * sweep.span())
            continue;
        const Box room = roomFor(sweep, hull, mover);
        if (fits && berth.room.span() < 2 * room.span())
            continue;
        if (berth.proxy >= 0)
            tree_->DestroyProxy(berth.proxy);
        berth.room = room;
        berth.proxy = tree_->CreateProxy(inTreeUnits(room), std::bit_cast<void*>(std::uintptr_t{index}));
        markUnpaired(index);
    }
}

void Neighbours::pairAgain(const Mover& mover) {
    for (const HullIndex index : mover.hulls)
        markUnpaired(index);
}

void Neighbours::markUnpaired(HullIndex index) {
    if (!std::exchange(berths_[index].isUnpaired, true))
        unpaired_.push_back(index);
}

std::vector<MoverIndex> Neighbours::around(const Mover& mover) const {
    std::vector<MoverIndex> found;
    for (const HullIndex index : mover.hulls) {
        query(sweeps_[index], [&](HullIndex other) {
            if (sweeps_[other].overlaps(sweeps_[index]))
                found.push_back(hulls_[other].mover);
        });
    }
    return found;
}

std::optional<MoverIndex> Neighbours::updatePairs(const Movers& movers) {
    if (unpaired_.empty())
        return std::nullopt;
    const auto isActive = [&](HullIndex index) { return movers[hulls_[index].mover].isActive(); };
    std::erase_if(pairs_, [&](const Pair& pair) { return berths_[pair.a].isUnpaired || berths_[pair.b].isUnpaired; });
    const std::size_t kept = pairs_.size();
    // A pair takes 24 bytes, and a visit some 20 ns.
    const std::size_t maxPairs = 4'000'000 + 50 * hullCount();
    std::size_t visits = 0;
    for (const HullIndex index : unpaired_) {
        if (berths_[index].proxy < 0)
            continue;
        const Hull& hull = hulls_[index];
        query(berths_[index].room, [&](HullIndex otherIndex) {
            ++visits;
            const Hull& other = hulls_[otherIndex];
            if ((berths_[otherIndex].isUnpaired && otherIndex < index) || other.mover == hull.mover ||
                !(isActive(index) || isActive(otherIndex)) ||
                !(movers[hull.mover].isDynamic() || movers[other.mover].isDynamic()) ||
                (hull.shape->type == ShapeType::Chain && other.shape->type == ShapeType::Chain) ||
                !filtersCollide(*hull.shape, *other.shape))
                return;
            const auto [a, b] = hull.body < other.body ? std::pair(index, otherIndex) : std::pair(otherIndex, index);
            pairs_.push_back(
                {{keyOfBodies(hull.body, other.body), std::uint64_t(hulls_[a].number) << 32 | hulls_[b].number}, a, b});
        });
        if (pairs_.size() > maxPairs || visits > 10 * maxPairs) {
            pairs_.resize(kept);
            return hull.mover;
        }
    }
    for (const HullIndex index : unpaired_)
        berths_[index].isUnpaired = false;
    unpaired_.clear();
    const auto firstNew = pairs_.begin() + std::ptrdiff_t(kept);
    std::ranges::sort(firstNew, pairs_.end(), {}, &Pair::key);
    std::ranges::inplace_merge(pairs_, firstNew, {}, &Pair::key);
    return std::nullopt;
}

} // namespace topple::solver
