#include "model/display/draw_list.h"

#include <numeric>

namespace topple {

namespace {

/// A fragment shows only its own part of the pictures.
std::shared_ptr<const Appearance> clippedToShapes(Appearance appearance) {
    for (Sprite& sprite : appearance.sprites) {
        Image image = *sprite.image;
        image.mode = ImageMode::Inside;
        sprite.image = std::make_shared<const Image>(std::move(image));
    }
    return std::make_shared<const Appearance>(std::move(appearance));
}

} // namespace

void DrawList::gather(const WorldState& state) {
    const Scene& scene = state.scene;
    std::unordered_map<BodyId, Appearance> appearances;
    for (const ItemRef item : scene.metadata.items()) {
        if (const float order = scene.metadata.of(item).order; item.kind == ItemKind::Body && order != 0)
            appearances[item.body()].order = order;
    }
    const Table<Image>& images = ofKind<Image>(scene);
    for (Slot slot = 0; slot < images.slotCount(); ++slot) {
        const std::shared_ptr<const Image>& image = images.sharedAt(slot);
        if (!image || scene.metadata.of(image->id).hidden)
            continue;
        const BodyId templateId = state.templateOf(image->body);
        Appearance& appearance = appearances[templateId == kWorld ? image->body : templateId];
        appearance.sprites.push_back({image, appearance.order + scene.metadata.of(image->id).order});
        appearance.showsShapes &= image->mode == ImageMode::Over || image->picture.isMissing();
    }
    byBody_.clear();
    for (auto& [id, appearance] : appearances) {
        std::ranges::sort(appearance.sprites, {}, [](const Sprite& sprite) { return sprite.image->id; });
        byBody_[id] = std::make_shared<const Appearance>(std::move(appearance));
    }
    const auto world = byBody_.extract(kWorld);
    backdrops_ = world ? world.mapped()->sprites : std::vector<Sprite>();
}

std::vector<Slot> DrawList::follow(const WorldState& state, const Patch& patch) {
    static const auto unseen = std::make_shared<const Appearance>(Appearance{.showsShapes = false});
    const Scene& scene = state.scene;
    std::vector<Slot> slots;
    if (!ofKind<Image>(patch).empty() || !patch.metadata.empty()) {
        gather(state);
        slots.resize(std::max<std::size_t>(scene.bodies.slotCount(), appearances_.size()));
        std::iota(slots.begin(), slots.end(), 0);
    } else {
        for (const Change<Body>& change : patch.bodies)
            slots.push_back(change.slot);
    }
    for (const Slot slot : slots) {
        AppearancePtr appearance;
        if (const Body* body = scene.bodies.atSlot(slot); body && scene.metadata.of(body->id).hidden) {
            appearance = unseen;
        } else if (body && !byBody_.empty()) {
            const auto found = byBody_.find(slot < state.firstSpawnedSlot ? body->id : state.templateOf(body->id));
            appearance = found == byBody_.end() ? nullptr : found->second;
            if (appearance && state.fragments.contains(body->id))
                appearance = clippedToShapes(*appearance);
        }
        if (appearance && slot >= appearances_.size())
            appearances_.resize(slot + 1);
        if (slot < appearances_.size())
            appearances_[slot] = std::move(appearance);
    }
    while (!appearances_.empty() && !appearances_.back())
        appearances_.pop_back();
    return slots;
}

} // namespace topple
