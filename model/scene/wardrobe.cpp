#include "model/scene/wardrobe.h"

#include <numeric>

namespace topple {

void Wardrobe::gather(const WorldState& state) {
    const Scene& scene = state.scene;
    std::unordered_map<BodyId, Dress> dresses;
    for (const ItemRef item : scene.filings.filed()) {
        if (const float order = scene.filings.of(item).order; item.kind == ItemKind::Body && order != 0)
            dresses[item.body()].order = order;
    }
    const Table<Image>& images = ofKind<Image>(scene);
    for (Slot slot = 0; slot < images.slotCount(); ++slot) {
        const std::shared_ptr<const Image>& image = images.sharedAt(slot);
        if (!image || scene.filings.of(image->id).hidden)
            continue;
        const BodyId pattern = state.patternOf(image->body);
        Dress& dress = dresses[pattern == kWorld ? image->body : pattern];
        dress.sprites.push_back({image, dress.order + scene.filings.of(image->id).order});
        dress.showsShapes &= image->mode == ImageMode::Over || image->picture.isMissing();
    }
    byBody_.clear();
    for (auto& [id, dress] : dresses) {
        std::ranges::sort(dress.sprites, {}, [](const Sprite& sprite) { return sprite.image->id; });
        byBody_[id] = std::make_shared<const Dress>(std::move(dress));
    }
    const auto world = byBody_.extract(kWorld);
    backdrops_ = world ? world.mapped()->sprites : std::vector<Sprite>();
}

std::vector<Slot> Wardrobe::follow(const WorldState& state, const Patch& patch) {
    static const auto unseen = std::make_shared<const Dress>(Dress{.showsShapes = false});
    const Scene& scene = state.scene;
    std::vector<Slot> slots;
    if (!ofKind<Image>(patch).empty() || !patch.refiled.empty()) {
        gather(state);
        slots.resize(std::max<std::size_t>(scene.bodies.slotCount(), dresses_.size()));
        std::iota(slots.begin(), slots.end(), 0);
    } else {
        for (const Change<Body>& change : patch.bodies)
            slots.push_back(change.slot);
    }
    for (const Slot slot : slots) {
        DressPtr dress;
        if (const Body* body = scene.bodies.atSlot(slot); body && scene.filings.of(body->id).hidden) {
            dress = unseen;
        } else if (body && !byBody_.empty()) {
            const auto found = byBody_.find(slot < state.firstBornSlot ? body->id : state.patternOf(body->id));
            dress = found == byBody_.end() ? nullptr : found->second;
        }
        if (dress && slot >= dresses_.size())
            dresses_.resize(slot + 1);
        if (slot < dresses_.size())
            dresses_[slot] = std::move(dress);
    }
    while (!dresses_.empty() && !dresses_.back())
        dresses_.pop_back();
    return slots;
}

} // namespace topple
