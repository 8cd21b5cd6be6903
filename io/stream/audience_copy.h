#pragma once

#include "model/history/frame.h"

namespace topple {

/// What an audience may see of a run. Every route to viewers takes its scene from here.
///
/// The copy has no hidden items, scripts, slides, custom properties, unknown keys, groups, layer names or file names. A
/// hidden body keeps only its id, type and motion, as the plain streams list every body, and joints and the camera may
/// follow it. Items keep their slots.
class AudienceCopy {
public:
    /// Returns the copy of the frame, which lives until the next call. Its world changes only when the frame's does.
    /// Copying takes time in proportion to what has changed.
    const Frame& of(const Frame& frame);
    /// Returns the scene of the last frame.
    const Scene& scene() const { return scene_; }

private:
    void follow(const WorldState& state);
    /// Returns true if a hidden template with images has spawned its first copy, which makes those images visible.
    bool noteShownTemplates(const WorldState& state);
    /// Returns the copy's scene, with those bodies put back that have left the run and are plotted.
    Scene withPlottedBodies(const WorldState& state) const;
    template <class Item>
    void renew(const WorldState& state, const std::vector<Slot>& slots);
    /// Returns nothing for an item that the audience does not get.
    template <class Item>
    std::optional<Item> copyOf(Item item, const WorldState& state) const;

    std::shared_ptr<const WorldState> sourceWorld_;
    Scene source_;
    Scene scene_;
    std::set<BodyId> shownTemplates_;
    MassCache masses_;
    Frame frame_;
};

/// Whether the audience sees the plot, which it does unless the plot is of a hidden item.
bool isForAudience(const Plot& plot, const Scene& scene);

/// Returns the audience's copy as a scene of its own, which starts at the frame's moment.
Scene audienceSceneOf(const Frame& frame);

} // namespace topple
