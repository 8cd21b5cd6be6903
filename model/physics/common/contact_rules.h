#pragma once

#include "model/scene/scene.h"

#include <map>

namespace topple {

/// For a body and the body of a track that it is near: how far the track has turned, in radians, from its beginning to
/// the stretch that the first rides on.
using TrackPlaces = std::map<std::pair<BodyId, BodyId>, float>;

/// What a step must know of contacts beyond the shapes' own friction and restitution. Most scenes have no such rules.
class ContactRules {
public:
    /// A rider meets the stretches that have turned less than this from its own. It is more than half a turn, so that a
    /// body that falls from the top of a loop lands in it, and less than the three quarters at which a loop crosses
    /// itself.
    static constexpr float kTurnWithinReach = 1.25F * kPi;

    /// Both must outlive the rules. The places may be null.
    ContactRules(const Scene& scene, const TrackPlaces* places);

    ContactMaterial materialOf(BodyId a, const Shape& shapeA, BodyId b, const Shape& shapeB) const;
    /// Whether the rider ignores the stretch at which the track has turned so far.
    bool passes(BodyId rider, BodyId track, float turned) const;

private:
    std::map<std::pair<BodyId, BodyId>, const Pair*> pairs_; ///< The lower id comes first.
    const TrackPlaces* places_;
};

/// For each side of a line, how far the line has turned counter-clockwise since its first side.
std::vector<float> turnsAlong(std::span<const Vec2> line);

} // namespace topple
