#include "model/edit/footprint.h"

#include <set>

namespace topple {
namespace {

/// The allocator's header and rounding, and the counts of a shared block.
constexpr std::size_t kBytesPerBlock = 48;
/// A table's node has 32 pointers, and an item lies five nodes deep in each of two arrays.
constexpr std::size_t kSlotsPerNode = 32;
constexpr std::size_t kBytesPerNode = kSlotsPerNode * sizeof(std::shared_ptr<void>) + kBytesPerBlock;
constexpr std::size_t kNodesOnAPath = 10;

template <class Container>
std::size_t heapOf(const Container& container) {
    const auto count = std::size_t(container.capacity());
    return count == 0 ? 0 : count * sizeof(typename Container::value_type) + kBytesPerBlock;
}

/// A short text lies in the string itself.
std::size_t heapOf(const std::string& text) {
    return text.capacity() > std::string().capacity() ? text.capacity() + kBytesPerBlock : 0;
}

std::size_t heapOfUnknown(const std::vector<UnknownKey>& keys) {
    std::size_t bytes = heapOf(keys);
    for (const UnknownKey& unknown : keys)
        bytes += heapOf(unknown.key) + heapOf(unknown.json);
    return bytes;
}

std::size_t heapOfExtras(const Extras& extras) {
    std::size_t bytes = heapOf(extras.custom) + heapOfUnknown(extras.unknown);
    for (const CustomProperty& property : extras.custom) {
        const auto* text = std::get_if<std::string>(&property.value);
        bytes += heapOf(property.name) + (text ? heapOf(*text) : 0);
    }
    return bytes;
}

/// The memory of the item's text and outlines.
template <class Item>
std::size_t heapOfProperties(const Item& item) {
    std::size_t bytes = 0;
    for (const Property<Item>& property : propertiesOf<Item>()) {
        if (property.kind == ValueKind::Text)
            bytes += heapOf(std::get<std::string>(property.get(item)));
        else if (property.kind == ValueKind::Outline)
            bytes += heapOf(std::get<Points>(property.get(item)));
    }
    return bytes;
}

template <class Item>
std::size_t footprintOfItem(const std::shared_ptr<const Item>& item) {
    if (!item)
        return 0;
    std::size_t bytes = sizeof(Item) + kBytesPerBlock + heapOfProperties(*item) + heapOfExtras(item->extras);
    if constexpr (HasShapes<Item>) {
        bytes += heapOf(item->shapes);
        for (const Shape& shape : item->shapes)
            bytes += heapOf(shape.name) + heapOf(shape.points) + heapOf(shape.curve) + heapOfExtras(shape.extras);
    }
    return bytes;
}

template <class Item>
std::size_t footprintOfChanges(const Changes<Item>& changes) {
    std::size_t bytes = changes.empty() ? 0 : kNodesOnAPath * kBytesPerNode;
    std::size_t lastLeaf = SIZE_MAX;
    for (const Change<Item>& change : changes) {
        bytes += std::max(footprintOfItem(change.before), footprintOfItem(change.after));
        if (const std::size_t leaf = change.slot / kSlotsPerNode; std::exchange(lastLeaf, leaf) != leaf)
            bytes += 2 * kBytesPerNode;
    }
    return bytes;
}

} // namespace

std::size_t footprintOf(const Scene& before, const Scene& after) {
    const Patch patch = patchBetween(before, after);
    // These are copied with the scene, where its tables are shared.
    const auto unshared = [](const Scene& scene) {
        return heapOfExtras(scene.world.extras) + heapOfUnknown(scene.unknown) + heapOf(scene.view.plots) +
               heapOf(scene.view.slides);
    };
    std::size_t bytes = unshared(before) + unshared(after);
    Kinds::forEach([&]<class Item>() { bytes += footprintOfChanges(ofKind<Item>(patch)); });
    bytes += patch.metadata.empty()
                 ? 0
                 : kNodesOnAPath * kBytesPerNode + (patch.metadata.size() + kSlotsPerNode) * 2 * sizeof(EditorMetadata);
    std::set<std::string> pictures;
    for (const auto& [slot, was, is] : ofKind<Image>(patch)) {
        if (was && (!is || is->picture.key != was->picture.key) && pictures.insert(was->picture.key).second)
            bytes += was->picture.bytes().size() + kBytesPerBlock;
    }
    return bytes;
}

std::size_t footprintOf(const Moment& moment) {
    std::size_t bytes = 0;
    for (const LiquidMotion& liquid : moment.liquids)
        bytes += heapOf(liquid.particles);
    for (const SpawnedBody& spawned : moment.spawned)
        bytes += spawned.spawnInfo.fragment ? heapOf(spawned.spawnInfo.fragment->outline) : 0;
    return bytes + sizeof moment + heapOf(moment.bodies) + heapOf(moment.brokenJoints) + heapOf(moment.spawned) +
           heapOf(moment.spawnedJoints) +
           (moment.engine ? heapOf(moment.engine->state) + heapOf(moment.engine->curves) : 0);
}

} // namespace topple
