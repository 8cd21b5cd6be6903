#pragma once

#include "model/scene/state/world_state.h"

#include <unordered_map>

namespace topple {

struct Sprite {
    std::shared_ptr<const Image> image;
    float order = 0; ///< The sum of the image's draw order and its body's.
};

/// How a body is drawn, if not simply as its shapes in their turn.
struct Appearance {
    float order = 0;
    bool showsShapes = true;
    std::vector<Sprite> sprites; ///< By id, which is their order where nothing else decides.
};

/// The appearances of the bodies, kept up to date from state to state. A spawned body has its template's appearance.
/// Once the template has left the run, its images are found on one of its copies.
///
/// A picture has all backdrops, the liquids, then for each body in turn its shapes and its sprites, stably sorted by
/// their order.
class DrawList {
public:
    /// The patch leads from the scene last followed. Returns the slots whose appearance may have changed.
    std::vector<Slot> follow(const WorldState& state, const Patch& patch);

    /// Null for a body that is drawn simply as its shapes.
    const Appearance* at(Slot slot) const { return slot < appearances_.size() ? appearances_[slot].get() : nullptr; }
    /// A body that hides its shapes also hides the marks of its path, conveyors and one-way shapes.
    bool showsShapesAt(Slot slot) const { return !at(slot) || at(slot)->showsShapes; }
    const std::vector<Sprite>& backdrops() const { return backdrops_; }
    bool isPlain() const { return appearances_.empty() && backdrops_.empty(); }

private:
    using AppearancePtr = std::shared_ptr<const Appearance>;

    void gather(const WorldState& state);

    std::unordered_map<BodyId, AppearancePtr> byBody_; ///< These ignore whether a body is hidden.
    std::vector<AppearancePtr> appearances_;
    std::vector<Sprite> backdrops_;
};

} // namespace topple
