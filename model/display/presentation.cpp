#include "model/display/presentation.h"

#include "model/display/player_view.h"
#include "model/scene/structure.h"

#include <unordered_map>

namespace topple {
namespace {

/// The item stays the run's own object, so that painters see no change from one step to the next.
template <class Item>
void takeFromRun(ItemRef item, const Scene& ofRun, Scene& shown) {
    const auto id = item.idOf<Item>();
    if (const auto slot = ofKind<Item>(shown).slotOf(id)) {
        ofKind<Item>(shown).remove(id);
        ofKind<Item>(shown).putAt(*slot, ofKind<Item>(ofRun).sharedAt(*ofKind<Item>(ofRun).slotOf(id)));
    }
}

void passImagesToCopies(WorldState& state, const Table<Image>& shownBefore) {
    const Table<Body>& bodies = state.scene.bodies;
    std::unordered_map<BodyId, BodyId> copyOfLost;
    for (Slot index = 0; state.lost && index < state.templateIds.size(); ++index) {
        if (const Body* copy = bodies.atSlot(state.firstSpawnedSlot + index);
            copy && state.lost->contains(state.templateIds[index]))
            copyOfLost.try_emplace(state.templateIds[index], copy->id);
    }
    Table<Image>& images = ofKind<Image>(state.scene);
    for (Slot slot = 0; !copyOfLost.empty() && slot < images.slotCount(); ++slot) {
        const auto copy = images.atSlot(slot) ? copyOfLost.find(images.atSlot(slot)->body) : copyOfLost.end();
        if (copy == copyOfLost.end())
            continue;
        Image image = *images.atSlot(slot);
        image.body = copy->second;
        const std::shared_ptr<const Image>& before = shownBefore.sharedAt(slot);
        images.remove(image.id);
        images.putAt(slot, before && *before == image ? before : std::make_shared<const Image>(image));
    }
}

} // namespace

void applyPresentation(WorldState& state, const Scene& design, const Table<Image>& shownBefore) {
    Scene& shown = state.scene;
    const Scene ofRun = shown;
    bool mayDangle = false;
    Kinds::forEach([&]<class Item>() {
        if (!Traits<Item>::info.affectsRun) {
            ofKind<Item>(shown) = ofKind<Item>(design);
            mayDangle |= !ofKind<Item>(design).empty() && !shown.bodies.sharesAllWith(design.bodies);
        }
    });
    for (const ItemRef item : state.restyled)
        item.kind == kKindOf<Label> ? takeFromRun<Label>(item, ofRun, shown) : takeFromRun<Image>(item, ofRun, shown);
    passImagesToCopies(state, shownBefore);
    if (mayDangle)
        removeDangling(shown, design.bodies);
    shown.view = state.camera ? aimed(design.view, *state.camera) : design.view;
    shown.metadata = design.metadata;
    for (const ItemRef item : state.toggled)
        shown.metadata.change(item, [&](EditorMetadata& own) { own.hidden = ofRun.metadata.of(item).hidden; });
    shown.layers = design.layers;
    state.design = state.lost ? std::make_shared<const Scene>(design) : nullptr;
}

} // namespace topple
