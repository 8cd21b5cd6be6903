#include "model/edit/arrange/organising.h"

#include "model/edit/arrange/transforming.h"
#include "model/scene/items/shape_geometry.h"

#include <ranges>

namespace topple {
GroupNames::GroupNames(const Scene& scene) {
    for (const ItemRef item : scene.metadata.items())
        ++sizes_[scene.metadata.of(item).group];
    for (const auto& [group, size] : sizes_)
        names_.reserve(group);
}

ItemRefs membersOf(const Scene& scene, const std::string& group) {
    ItemRefs members = scene.metadata.items();
    std::erase_if(members, [&](ItemRef item) { return scene.metadata.of(item).group != group; });
    return members;
}

Selected handlesOf(const Scene& scene, const ItemRefs& items) {
    const Selected all = Selected::of(items);
    Selected handles = all;
    for (const ItemRef item : items) {
        const Joint* joint = item.kind == ItemKind::Joint ? scene.find<Joint>(item) : nullptr;
        const bool hangs = joint && (joint->type == JointType::Distance || joint->type == JointType::Pulley) &&
                           (joint->bodyA == kWorld || joint->bodyB == kWorld);
        if (joint ? !hangs && !all.bodies.empty() : all.bodies.contains(scene.carrierOf(item)))
            handles.erase(item);
    }
    return handles;
}

void setGroup(Draft& draft, const ItemRefs& items, const std::string& group) {
    for (const ItemRef item : items)
        draft.scene.metadata.change(item, [&](EditorMetadata& itemMetadata) { itemMetadata.group = group; });
}

void ungroup(Draft& draft, const Selected& items) {
    std::set<std::string> groups;
    for (const ItemRef item : items.refs())
        groups.insert(draft.scene.metadata.of(item).group);
    ItemRefs members = draft.scene.metadata.items();
    std::erase_if(members, [&](ItemRef item) { return !groups.contains(draft.scene.metadata.of(item).group); });
    setGroup(draft, members, {});
}

void setFlag(Draft& draft, const ItemRefs& items, bool EditorMetadata::* flag, bool value) {
    for (const ItemRef item : items)
        draft.scene.metadata.change(item, [&](EditorMetadata& itemMetadata) { itemMetadata.*flag = value; });
}

std::tuple<float, std::int64_t, std::int64_t> depthOf(const Scene& scene, ItemRef item) {
    const float order = scene.metadata.of(item).order;
    if (item.kind == ItemKind::Body)
        return {order, scene.bodies.slotOf(item.body()).value_or(scene.bodies.slotCount()), -1};
    const BodyId carrier = scene.carrierOf(item);
    if (carrier == kWorld)
        return {order, -1, item.id};
    return {order + scene.metadata.of(carrier).order, *scene.bodies.slotOf(carrier), item.id};
}

ItemRefs stackOf(const Scene& scene) {
    std::vector<std::pair<decltype(depthOf(scene, {})), ItemRef>> sorted;
    KindList<Body, Image>::forEach([&]<class Item>() {
        for (const Item& item : ofKind<Item>(scene))
            sorted.emplace_back(depthOf(scene, item.id), item.id);
    });
    std::ranges::sort(sorted);
    return refsTo(std::views::values(sorted));
}

void restack(Draft& draft, const Selected& items, Restacking way) {
    const Scene scene = draft.scene;
    const bool raises = way == Restacking::ToFront || way == Restacking::Forward;
    const auto moves = [&](ItemRef item) {
        return items.contains(item) || items.bodies.contains(scene.carrierOf(item));
    };
    const auto orderOf = [&](ItemRef item) { return std::get<0>(depthOf(scene, item)); };
    ItemRefs stack = stackOf(scene);
    if (!raises)
        std::ranges::reverse(stack);
    const auto hindmost = std::ranges::find_if(stack, moves);
    if (hindmost == stack.end())
        return draft.refuse("only bodies and images have a draw order");

    const Bounds bounds = boundsOf(draft, items);
    const auto isOther = [&](ItemRef item) { return !moves(item); };
    const auto isInTheWay = [&](ItemRef item) {
        return isOther(item) && boundsOf(draft, Selected::of({item})).overlaps(bounds);
    };
    auto passed = std::find_if(hindmost, stack.end(), isInTheWay);
    if (way == Restacking::ToFront || way == Restacking::ToBack) {
        const auto last = std::find_if(stack.rbegin(), std::make_reverse_iterator(hindmost), isOther);
        passed = last.base() == hindmost ? stack.end() : std::prev(last.base());
    }
    if (passed == stack.end())
        return;
    // Halfway to the next order that is in use, so that nothing else is passed.
    const auto beyond = std::find_if(passed, stack.end(),
                                     [&](ItemRef item) { return isOther(item) && orderOf(item) != orderOf(*passed); });
    const float target =
        beyond == stack.end() ? orderOf(*passed) + (raises ? 1.0F : -1.0F) : (orderOf(*passed) + orderOf(*beyond)) / 2;
    for (const ItemRef item : stack) {
        if (items.contains(item) && !items.bodies.contains(scene.carrierOf(item)))
            draft.scene.metadata.change(
                item, [&](EditorMetadata& itemMetadata) { itemMetadata.order += target - orderOf(*hindmost); });
    }
}

} // namespace topple
