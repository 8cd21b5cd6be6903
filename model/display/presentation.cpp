#include "model/display/presentation.h"

#include "model/scene/structure.h"

#include <unordered_map>

namespace topple {
namespace {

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
    bool mayDangle = false;
    Kinds::forEach([&]<class Item>() {
        if (!Traits<Item>::info.affectsRun) {
            ofKind<Item>(shown) = ofKind<Item>(design);
            mayDangle |= !ofKind<Item>(design).empty() && !shown.bodies.sharesAllWith(design.bodies);
        }
    });
    passImagesToCopies(state, shownBefore);
    if (mayDangle)
        removeDangling(shown, design.bodies);
    shown.view = design.view;
    shown.metadata = design.metadata;
    shown.layers = design.layers;
}

} // namespace topple
