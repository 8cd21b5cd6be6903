#include "model/physics/common/contact_rules.h"

namespace topple {

ContactRules::ContactRules(const Scene& scene, const TrackPlaces* places) : places_(places) {
    for (const Pair& pair : ofKind<Pair>(scene))
        pairs_[std::minmax(pair.bodyA, pair.bodyB)] = &pair;
}

ContactMaterial ContactRules::materialOf(BodyId a, const Shape& shapeA, BodyId b, const Shape& shapeB) const {
    const auto found = pairs_.find(std::minmax(a, b));
    return {shapeA, shapeB, found == pairs_.end() ? nullptr : found->second};
}

bool ContactRules::passes(BodyId rider, BodyId track, float turned) const {
    return places_ && places_->contains({rider, track}) &&
           std::abs(places_->at({rider, track}) - turned) > kTurnWithinReach;
}

std::vector<float> turnsAlong(std::span<const Vec2> line) {
    std::vector<float> turns{0};
    for (std::size_t i = 2; i < line.size(); ++i) {
        const Vec2 before = line[i - 1] - line[i - 2];
        const Vec2 after = line[i] - line[i - 1];
        turns.push_back(turns.back() + polarAngle({dot(before, after), cross(before, after)}));
    }
    return turns;
}

} // namespace topple
