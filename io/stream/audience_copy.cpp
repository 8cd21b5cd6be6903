#include "io/stream/audience_copy.h"

#include "model/display/live_text.h"
#include "model/fields/controls.h"
#include "model/fields/trial_table.h"
#include "model/scene/look.h"
#include "model/scene/structure.h"

#include <ranges>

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

View viewForAudience(const WorldState& state) {
    const Scene& scene = state.scene;
    View view = scene.view;
    view.slides.clear();
    view.trials = trialsForAudience(state.namingScene());
    view.trials.when.clear(); // It may name hidden items.
    std::erase_if(view.plots, [&](const Plot& plot) {
        return !isForAudience(plot, scene) || !isForAudience(plot, state.namingScene());
    });
    return view;
}

/// Gives what viewers get of an item, which may be nothing.
struct Redaction {
    const WorldState& state;
    const std::set<BodyId>& shownTemplates;

    template <class Item>
    bool shows(const Item& item) const {
        return Traits<Item>::info.hasPlace && !isHiddenFromAudience(state.scene, item.id) &&
               !refersToHiddenItem(item, state.scene);
    }

    template <class Item>
    std::optional<Item> of(const Item& item) const {
        return shows(item) ? std::optional(item) : std::nullopt;
    }

    std::optional<Body> of(Body body) const {
        if (state.scene.metadata.of(body.id).hidden)
            return Body{.id = body.id, .type = body.type, .start = body.start, .enabled = body.enabled};
        if (const BodyId templateId = state.templateOf(body.id);
            templateId != kWorld && state.scene.metadata.of(templateId).hidden)
            body.name.clear();
        for (Shape& shape : body.shapes)
            shape.extras = {};
        return body;
    }

    std::optional<Joint> of(Joint joint) const {
        if (const auto [a, b] = state.scene.bodiesOf(joint);
            state.scene.metadata.of(a).hidden || state.scene.metadata.of(b).hidden)
            joint.name.clear();
        return shows(joint) ? std::optional(joint) : std::nullopt;
    }

    std::optional<Image> of(Image image) const {
        if (shownTemplates.contains(image.body) ? state.scene.metadata.of(image.id).hidden
                                                : isHiddenFromAudience(state.scene, image.id))
            return std::nullopt;
        image.name = image.file = image.picture.source = std::string();
        return image;
    }

    /// The names in a label may be those of hidden items. Its values are sent as marks.
    std::optional<Label> of(Label label) const {
        label.text = withoutValueNames(label.text);
        return shows(label) ? std::optional(label) : std::nullopt;
    }

    std::optional<Control> of(const Control& control) const {
        if (isHiddenFromAudience(state.scene, control.id))
            return std::nullopt;
        return isHiddenFromAudience(state.scene, control.subject()) ? unbound(control) : control;
    }
};

} // namespace

template <class Item>
std::optional<Item> AudienceCopy::copyOf(Item item, const WorldState& state) const {
    item.extras = {};
    return Redaction{state, shownTemplates_}.of(std::move(item));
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
        for (Slot slot = state.firstSpawnedSlot; const BodyId templateId : state.templateIds) {
            const Body* copy = state.scene.bodies.atSlot(slot++);
            if (copy && state.scene.metadata.of(templateId).hidden && !state.scene.metadata.of(copy->id).hidden)
                shownTemplates_.insert(templateId);
        }
    }
    return shownTemplates_.size() > known;
}

void AudienceCopy::follow(const WorldState& state) {
    const Patch patch = patchBetween(source_, state.scene);
    source_ = state.scene;
    if (noteShownTemplates(state)) {
        const auto slots = std::views::iota(Slot{0}, ofKind<Image>(source_).slotCount());
        renew<Image>(state, {slots.begin(), slots.end()});
    }
    Kinds::forEach([&]<class Item>() { renew<Item>(state, slotsToRedraw<Item>(source_, patch)); });
    for (const ItemRef item : patch.metadata)
        scene_.metadata.set(item, metadataForAudience(source_.metadata.of(item)));
    scene_.view = viewForAudience(state);
    scene_.world = source_.world;
    scene_.world.extras = {};
}

Scene AudienceCopy::withPlottedBodies(const WorldState& state) const {
    Scene scene = scene_;
    for (const Plot& plot : scene_.view.plots) {
        for (const ItemRef item : {plot.item, plot.against ? plot.against->item : ItemRef()}) {
            const Body* body = item.kind == ItemKind::Body ? state.namingScene().find<Body>(item) : nullptr;
            if (body && !scene.contains(item))
                scene.bodies.put(*copyOf(*body, state));
        }
    }
    return scene;
}

const Frame& AudienceCopy::of(const Frame& frame) {
    if (frame.sceneNumber != frame_.sceneNumber)
        *this = {};
    std::shared_ptr<const WorldState> world = frame_.world;
    if (std::exchange(sourceWorld_, frame.world) != frame.world) {
        follow(*frame.world);
        WorldState copy = *frame.world;
        copy.scene = scene_;
        copy.design = copy.design ? std::make_shared<const Scene>(withPlottedBodies(*frame.world)) : nullptr;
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
