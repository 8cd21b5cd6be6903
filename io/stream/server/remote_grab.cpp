#include "io/stream/server/remote_grab.h"

#include "model/scene/items/shape_geometry.h"

namespace topple {

namespace {

constexpr float kRemoteAnchorSlack = 0.5F;
/// How far ahead of the body a viewer can pull, in metres.
constexpr float kMaxRemotePull = 50;

} // namespace

void RemoteGrab::grab(BodyId body, Vec2 anchor) {
    release();
    const FramePtr frame = simulation_.frame();
    const Body* found = frame->world->scene.bodies.find(body);
    if (!isLive(*frame) || !found || found->type != BodyType::Dynamic || !found->enabled ||
        frame->world->scene.metadata.of(body).hidden)
        return;
    const auto isNear = [&](const Shape& shape) { return distanceToShape(shape, anchor) <= kRemoteAnchorSlack; };
    if (std::ranges::none_of(found->shapes, isNear))
        return;
    body_ = body;
    simulation_.input(Grab{number_, body, anchor});
}

void RemoteGrab::pull() {
    if (!target_)
        return;
    Vec2 target = *target_;
    target_.reset();
    const FramePtr frame = simulation_.frame();
    const Motion* motion = body_ ? frame->world->motionOf(*body_) : nullptr;
    if (!motion || !isLive(*frame))
        return;
    if (const Vec2 lead = target - motion->position; length(lead) > kMaxRemotePull)
        target = motion->position + normalized(lead) * kMaxRemotePull;
    simulation_.input(Drag{number_, target});
}

void RemoteGrab::release() {
    target_.reset();
    if (std::exchange(body_, std::nullopt))
        simulation_.input(Release{number_});
}

} // namespace topple
