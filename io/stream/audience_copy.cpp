#include "io/stream/audience_copy.h"

#include "model/display/live_text.h"
#include "model/fields/controls.h"
#include "model/scene/look.h"
#include "model/scene/structure.h"

namespace topple {
namespace {

bool isHiddenFromAudience(const Scene& scene, ItemRef item) {
    return scene.contains(item) ? scene.hasFlag(item, &EditorMetadata::hidden) : scene.metadata.of(item).hidden;
}

/// Hidden bodies do not count, as they stay in the copy.
template <class Item>
bool refersToHiddenItem(const Item& item, const Scene& scene) {
    bool refers = false;
    forEachReference(item, [&](const PropertyInfo&, ItemRef target) {
        refers |= target.kind != ItemKind::Body && isHiddenFromAudience(scene, target);
    });
    return refers;
}

EditorMetadata metadataForAudience(const EditorMetadata& itemMetadata) {
    return itemMetadata.hidden ? EditorMetadata{.hidden = true, .order = itemMetadata.order}
                               : EditorMetadata{.order = itemMetadata.order, .arrows = itemMetadata.arrows};
}

View viewForAudience(const Scene& scene) {
    View view = scene.view;
    view.slides.clear();
    std::erase_if(view.plots, [&](const Plot& plot) { return !isForAudience(plot, scene); });
    return view;
}

} // namespace

template <class Item>
std::optional<Item> AudienceCopy::copyOf(Item item, const WorldState& state) const {
    const Scene& scene = state.scene;
    item.extras = {};
    if constexpr (std::is_same_v<Item, Body>) {
        if (scene.metadata.of(item.id).hidden)
            return Body{.id = item.id, .type = item.type, .start = item.start, .enabled = item.enabled};
        if (const BodyId templateId = state.templateOf(item.id);
            templateId != kWorld && scene.metadata.of(templateId).hidden)
            item.name.clear();
        for (Shape& shape : item.shapes)
            shape.extras = {};
    } else if constexpr (std::is_same_v<Item, Image>) {
        if (shownTemplates_.contains(item.body) ? scene.metadata.of(item.id).hidden
                                                : isHiddenFromAudience(scene, item.id))
            return std::nullopt;
        item.name = item.file = item.picture.source = std::string();
    } else if (!Traits<Item>::info.hasPlace || isHiddenFromAudience(scene, item.id) ||
               (!std::is_same_v<Item, Control> && refersToHiddenItem(item, scene))) {
        return std::nullopt;
    } else if constexpr (std::is_same_v<Item, Label>) {
        // The names may be those of hidden items. The values are sent as marks.
        item.text = withoutValueNames(item.text);
    } else if constexpr (std::is_same_v<Item, Control>) {
        if (isHiddenFromAudience(scene, item.subject()))
            item = unbound(std::move(item));
    }
    return item;
}

template <class Item>
void AudienceCopy::renew(const WorldState& state, const std::vector<Slot>& slots) {
    const Table<Item>& source = ofKind<Item>(state.scene);
    Table<Item>& table = ofKind<Item>(scene_);
    table.retireIdsOf(source);
    std::vector<std::pair<Slot, std::shared_ptr<const Item>>> arrivals;
    for (const Slot slot : slots) {
        const Item* known = table.atSlot(slot);
        const Item* original = source.atSlot(slot);
        std::optional<Item> copy = original ? copyOf(*original, state) : std::nullopt;
        if (known && copy && *known == *copy)
            continue;
        if (known)
            table.remove(known->id);
        if (copy)
            arrivals.emplace_back(slot, *copy == *original ? source.sharedAt(slot)
                                                           : std::make_shared<const Item>(std::move(*copy)));
    }
    // Items arrive after all removals, as an id may have moved to another slot. A slot may be listed twice.
    for (auto& [slot, item] : arrivals) {
        if (!table.atSlot(slot))
            table.putAt(slot, std::move(item));
    }
}

bool AudienceCopy::noteShownTemplates(const WorldState& state) {
    const std::size_t known = shownTemplates_.size();
    if (!ofKind<Image>(state.scene).empty()) {
        for (const BodyId templateId : state.templateIds) {
            if (templateId != kWorld && state.scene.metadata.of(templateId).hidden)
                shownTemplates_.insert(templateId);
        }
    }
    return shownTemplates_.size() > known;
}

void AudienceCopy::follow(const WorldState& state) {
    const Patch patch = patchBetween(source_, state.scene);
    source_ = state.scene;
    const bool showsMoreImages = noteShownTemplates(state);
    Kinds::forEach([&]<class Item>() {
        std::vector<Slot> slots = slotsToRedraw<Item>(source_, patch);
        for (Slot slot = 0; std::is_same_v<Item, Image> && showsMoreImages && slot < ofKind<Item>(source_).slotCount();
             ++slot)
            slots.push_back(slot);
        renew<Item>(state, slots);
    });
    for (const ItemRef item : patch.metadata)
        scene_.metadata.set(item, metadataForAudience(source_.metadata.of(item)));
    scene_.view = viewForAudience(source_);
    scene_.world = source_.world;
    scene_.world.extras = {};
}

const Frame& AudienceCopy::of(const Frame& frame) {
    if (frame.sceneNumber != frame_.sceneNumber)
        *this = {};
    std::shared_ptr<const WorldState> world = frame_.world;
    if (std::exchange(sourceWorld_, frame.world) != frame.world) {
        follow(*frame.world);
        WorldState copy = *frame.world;
        copy.scene = scene_;
        copy.masses = masses_.of(scene_.bodies);
        world = std::make_shared<const WorldState>(std::move(copy));
    }
    frame_ = frame;
    frame_.world = std::move(world);
    return frame_;
}

bool isForAudience(const Plot& plot, const Scene& scene) {
    return !isHiddenFromAudience(scene, plot.item) &&
           !(plot.against && isHiddenFromAudience(scene, plot.against->item));
}

Scene audienceSceneOf(const Frame& frame) {
    const WorldState& source = *frame.world;
    AudienceCopy copy;
    const WorldState& state = *copy.of(frame).world;
    Scene scene = sceneAt(state.scene, state.moment(frame.step));
    LiveText text(source);
    for (Label label : ofKind<Label>(state.scene)) {
        label.text = text.of(*source.scene.find<Label>(label.id));
        ofKind<Label>(scene).put(std::move(label));
    }
    for (Control control : ofKind<Control>(state.scene)) {
        if (const Control& original = *source.scene.find<Control>(control.id); control.property != original.property) {
            control.value = valueOf(original, source).value_or(control.minimum);
            ofKind<Control>(scene).put(std::move(control));
        }
    }
    for (const Image& image : ofKind<Image>(state.scene)) { // In a file, a body cannot share the images of another.
        if (isHiddenFromAudience(state.scene, image.id))
            ofKind<Image>(scene).remove(image.id);
    }
    removeDangling(scene);
    return scene;
}

} // namespace topple
