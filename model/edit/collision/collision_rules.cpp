#include "model/edit/collision/collision_rules.h"

#include "model/core/text.h"

#include <bit>
#include <unordered_set>

namespace topple {
namespace {

constexpr std::uint32_t layerBit(int layer) {
    return 1U << layer;
}

bool haveSameFilters(const Body& a, const Body& b) {
    return std::ranges::equal(a.shapes, b.shapes, [](const Shape& mine, const Shape& theirs) {
        return mine.category == theirs.category && mine.mask == theirs.mask;
    });
}

void setGroupOfBodies(Draft& draft, std::span<const BodyId> bodies, std::int32_t group) {
    for (const BodyId id : bodies) {
        draft.change(id, [&](Body& body) {
            for (Shape& shape : body.shapes)
                shape.group = group;
        });
    }
}

} // namespace

std::string layerName(const Scene& scene, int layer) {
    const bool isNamed = std::size_t(layer) < scene.layers.size() && !scene.layers[layer].empty();
    return isNamed ? scene.layers[layer] : fmt::format("layer {}", layer + 1);
}

LayerMatrix::LayerMatrix(const Scene& scene) {
    for (const Body& body : scene.bodies)
        count(body, true);
}

void LayerMatrix::count(const Body& body, bool added) {
    const auto tally = [added](std::size_t& total) { total = added ? total + 1 : total - 1; };
    for (const Shape& shape : body.shapes) {
        for (std::uint32_t rest = shape.category; rest != 0; rest &= rest - 1) {
            Layer& layer = layers_[std::size_t(std::countr_zero(rest))];
            tally(layer.shapes);
            for (int other = 0; other < kLayerCount; ++other) {
                if (shape.mask & layerBit(other))
                    tally(layer.hitting[std::size_t(other)]);
            }
        }
    }
}

bool LayerMatrix::follow(const Patch& patch) {
    bool changed = false;
    for (const Change<Body>& change : patch.bodies) {
        if (change.before && change.after && haveSameFilters(*change.before, *change.after))
            continue;
        if (change.before)
            count(*change.before, false);
        if (change.after)
            count(*change.after, true);
        changed = true;
    }
    return changed;
}

int LayerMatrix::layerCount(const Scene& scene) const {
    int count = kLayerCount;
    while (count > 1 && count > std::ssize(scene.layers) && shapeCount(count - 1) == 0)
        --count;
    return count;
}

Hits LayerMatrix::between(int first, int second) const {
    const auto oneWay = [this](int from, int to) {
        const std::size_t hitting = layers_[std::size_t(from)].hitting[std::size_t(to)];
        return hitting == shapeCount(from) ? Hits::Always : hitting == 0 ? Hits::Never : Hits::Partly;
    };
    return std::min(oneWay(first, second), oneWay(second, first));
}

std::uint32_t LayerMatrix::maskOf(int layer) const {
    std::uint32_t mask = 0;
    for (int other = 0; other < kLayerCount; ++other) {
        if (between(layer, other) != Hits::Never)
            mask |= layerBit(other);
    }
    return mask;
}

void nameLayer(Draft& draft, int layer, const std::string& name) {
    Strings& names = draft.scene.layers;
    if (layer >= kLayerCount)
        return draft.refuse("A scene may have at most 32 layers");
    if (name.empty())
        return draft.refuse("A layer needs a name");
    if (const auto same = std::ranges::find(names, name); same != names.end() && same - names.begin() != layer)
        return draft.refuse(fmt::format("There is already a layer named “{}”", name));
    while (std::ssize(names) <= layer)
        names.push_back(layerName(draft.scene, int(names.size())));
    names[layer] = name;
}

void removeLayer(Draft& draft, int layer) {
    if (layer == 0)
        return draft.refuse("The first layer cannot be removed: new shapes start on it");
    const std::uint32_t firstMask = LayerMatrix(draft.scene).maskOf(0);
    const std::uint32_t below = layerBit(layer) - 1;
    const auto closeGap = [below](std::uint32_t bits) { return (bits & below) | ((bits >> 1) & ~below); };
    draft.changeEveryShape([&](Shape& shape) {
        if (shape.category == layerBit(layer)) {
            shape.category = layerBit(0);
            shape.mask = firstMask;
        }
        shape.category = closeGap(shape.category);
        shape.mask = closeGap(shape.mask) | layerBit(kLayerCount - 1);
    });
    if (layer < std::ssize(draft.scene.layers))
        draft.scene.layers.erase(draft.scene.layers.begin() + layer);
}

void setLayersHit(Draft& draft, int first, int second, bool hit) {
    draft.changeEveryShape([&](Shape& shape) {
        const std::uint32_t others = (shape.category & layerBit(first) ? layerBit(second) : 0) |
                                     (shape.category & layerBit(second) ? layerBit(first) : 0);
        shape.mask = hit ? shape.mask | others : shape.mask & ~others;
    });
}

void putOnLayer(Draft& draft, const ItemRefs& shapes, int layer) {
    const std::uint32_t mask = LayerMatrix(draft.scene).maskOf(layer);
    for (const ItemRef ref : shapes) {
        draft.change<Shape>(ref, [&](Shape& shape) {
            shape.category = layerBit(layer);
            shape.mask = mask;
        });
    }
}

void ignoreEachOther(Draft& draft, std::span<const BodyId> bodies) {
    const std::unordered_set<BodyId> members(bodies.begin(), bodies.end());
    std::unordered_set<std::int32_t> taken;
    for (const Body& body : draft.scene.bodies) {
        if (members.contains(body.id))
            continue;
        for (const Shape& shape : body.shapes)
            taken.insert(shape.group);
    }
    std::int32_t group = -1;
    while (taken.contains(group))
        --group;
    setGroupOfBodies(draft, bodies, group);
}

void leaveGroups(Draft& draft, std::span<const BodyId> bodies) {
    setGroupOfBodies(draft, bodies, 0);
}

} // namespace topple
