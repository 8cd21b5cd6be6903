#include "model/scene/diagnostics/stacking.h"

#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {
namespace {

/// Faces nearer than this touch in Box2D.
constexpr float kTouchingGap = 0.025F;

std::pair<float, float> rowAndLeftOf(const Stacking::Block& block) {
    return {std::floor(block.bounds.high.y / kTouchingGap), block.bounds.low.x};
}

} // namespace

Stacking::Stacking(const Scene& scene) {
    if (scene.world.gravity.y >= 0)
        return;
    for (const Body& body : scene.bodies) {
        const std::size_t first = blocks_.size();
        for (const Shape& shape : body.shapes) {
            if (!body.enabled || shape.sensor || shape.type == ShapeType::Chain)
                continue;
            const Bounds bounds = boundsOf(shape, body.start.transform());
            if (body.type == BodyType::Dynamic && blocks_.size() > first) {
                blocks_.back().bounds.add(bounds);
                blocks_.back().isBox = false;
            } else {
                blocks_.push_back({&body, bounds, areaOf(shape) > 0.98F * bounds.size().x * bounds.size().y});
            }
        }
    }
    std::ranges::stable_sort(blocks_, {}, rowAndLeftOf);
}

std::vector<const Stacking::Block*> Stacking::topsAt(float height, float left, float right) const {
    constexpr int kMostOfARow = 4;
    std::vector<const Block*> found;
    for (const float offset : {-1.0F, 0.0F, 1.0F}) {
        const float row = std::floor(height / kTouchingGap) + offset;
        auto next = std::ranges::lower_bound(blocks_, std::pair(row, right), {}, rowAndLeftOf);
        for (int i = 0; i < kMostOfARow && next != blocks_.begin() && rowAndLeftOf(next[-1]).first == row; ++i) {
            --next;
            if (next->bounds.high.x > left && std::abs(next->bounds.high.y - height) < kTouchingGap)
                found.push_back(&*next);
        }
    }
    return found;
}

const Stacking::Block* Stacking::beneath(const Block& block) const {
    const Bounds& bounds = block.bounds;
    const float middle = bounds.center().x;
    const Block* highest = nullptr;
    for (const Block* support : topsAt(bounds.low.y, middle - kTouchingGap, middle + kTouchingGap)) {
        if (support->body != block.body && support->bounds.high.y < bounds.center().y &&
            (!highest || support->bounds.high.y > highest->bounds.high.y))
            highest = support;
    }
    return highest;
}

bool Stacking::hasSeam(const Block& tile) const {
    const auto isTile = [](const Block* block) { return block->isBox && block->body->type != BodyType::Dynamic; };
    return isTile(&tile) && std::ranges::any_of(std::array{tile.bounds.low.x, tile.bounds.high.x}, [&](float edge) {
               return std::ranges::any_of(topsAt(tile.bounds.high.y, edge - kTouchingGap, edge + kTouchingGap),
                                          [&](const Block* other) { return other != &tile && isTile(other); });
           });
}

std::vector<Stacking::Tower> Stacking::towers() const {
    std::vector<Tower> all(blocks_.size(), Tower{nullptr, 0});
    for (std::size_t i = 0; i < blocks_.size(); ++i) {
        const Block& block = blocks_[i];
        if (!block.isBox || block.body->type != BodyType::Dynamic || block.body->fixedRotation)
            continue;
        all[i] = {&block, 1};
        const Block* below = beneath(block);
        const float leeway = block.bounds.size().x / 4;
        if (below && std::abs(below->bounds.low.x - block.bounds.low.x) < leeway &&
            std::abs(below->bounds.high.x - block.bounds.high.x) < leeway)
            all[i].count += std::exchange(all[below - blocks_.data()].count, 0);
    }
    std::erase_if(all, [](const Tower& tower) { return tower.count < 2; });
    return all;
}

} // namespace topple
