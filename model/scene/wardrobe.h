#pragma once

#include "model/scene/world_state.h"

#include <unordered_map>

namespace topple {

struct Sprite {
    std::shared_ptr<const Image> image;
    float order = 0; ///< Its own and its body's together.
};

/// How a body is drawn, if not simply as its shapes in their turn.
struct Dress {
    float order = 0;
    bool showsShapes = true;
    std::vector<Sprite> sprites; ///< By id, which is their order where nothing else decides.
};

/// The dresses of the bodies in successive states. One that was born in the run wears its template's, whose
/// images ride on a copy once it has left.
///
/// A picture has all backdrops, then for each body in turn its shapes and its sprites, stably sorted by their order.
class Wardrobe {
public:
    /// The patch leads from the scene last followed. Returns the slots whose dress may have changed.
    std::vector<Slot> follow(const WorldState& state, const Patch& patch);

    /// Null for a plain body.
    const Dress* at(Slot slot) const { return slot < dresses_.size() ? dresses_[slot].get() : nullptr; }
    /// If not, the marks of its path, conveyors and one-way shapes are not drawn either.
    bool showsShapesAt(Slot slot) const { return !at(slot) || at(slot)->showsShapes; }
    const std::vector<Sprite>& backdrops() const { return backdrops_; }
    bool isPlain() const { return dresses_.empty() && backdrops_.empty(); }

private:
    using DressPtr = std::shared_ptr<const Dress>;

    void gather(const WorldState& state);

    std::unordered_map<BodyId, DressPtr> byBody_; ///< As if none were hidden.
    std::vector<DressPtr> dresses_;
    std::vector<Sprite> backdrops_;
};

} // namespace topple
