#include "io/stream/codecs/ghost_encoder.h"

namespace topple {
namespace {

constexpr char kNoGhost = 0;
constexpr char kGhostPoses = 1;
constexpr char kGhostCorrections = 2;

} // namespace

Bytes GhostEncoder::advance(const Frame& frame, std::int64_t steps, bool bodiesChanged) {
    if (!frame.ghost)
        return std::exchange(poses_, std::nullopt) ? keyframe() : Bytes();
    const bool startsOver = bodiesChanged || !poses_;
    if (startsOver)
        poses_.emplace();
    const Table<Body>& bodies = frame.world->scene.bodies;
    std::vector<Motion> motions = frame.world->motions;
    for (Slot slot = 0; slot < bodies.slotCount(); ++slot) {
        const Body* body = bodies.atSlot(slot);
        if (body && startsOver)
            poses_->track(slot, *body);
        if (const Motion* before = body ? frame.ghost->motionOf(body->id) : nullptr)
            motions[slot] = *before;
    }
    const Bytes corrections = poses_->advance(motions, startsOver ? 0 : steps);
    return startsOver ? keyframe() : corrections.empty() ? corrections : kGhostCorrections + corrections;
}

Bytes GhostEncoder::keyframe() const {
    return poses_ ? kGhostPoses + poses_->keyframe() : Bytes(1, kNoGhost);
}

} // namespace topple
