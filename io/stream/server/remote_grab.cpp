#include "io/stream/server/remote_grab.h"

#include "model/scene/items/shape_geometry.h"

namespace topple {

namespace {

constexpr float kRemoteAnchorSlack = 0.5F;
/// How far ahead of the body a viewer can pull, in metres.
constexpr float kMaxRemotePull = 50;

} // namespace

void RemoteGrab::grab(BodyId body, Vec2 anchor) {
    cancel();
    const FramePtr frame = simulation_.frame();
    const Body* found = frame->world->scene.bodies.find(body);
    const auto isNear = [&](const Shape& shape) { return distanceToShape(shape, anchor) <= kRemoteAnchorSlack; };
    if (isLive(*frame) && (body == kWorld || (found && std::ranges::any_of(found->shapes, isNear))))
        send(gesture_.press(*frame->world, frame->world->transformOf(body).toWorld(anchor), body, anchor));
}

void RemoteGrab::pull() {
    if (!target_)
        return;
    Vec2 target = *target_;
    target_.reset();
    const FramePtr frame = simulation_.frame();
    const Motion* motion = frame->world->motionOf(gesture_.body());
    if (!isLive(*frame) || (!motion && gesture_.body() != kWorld))
        return;
    if (const Vec2 lead = motion ? target - motion->position : Vec2{}; length(lead) > kMaxRemotePull)
        target = motion->position + normalized(lead) * kMaxRemotePull;
    send(gesture_.move(target));
}

void RemoteGrab::release() {
    if (!gesture_.isGrab())
        pull();
    if (const FramePtr frame = simulation_.frame(); isLive(*frame))
        send(gesture_.release(*frame->world));
    cancel();
}

void RemoteGrab::cancel() {
    target_.reset();
    send(gesture_.cancel());
}

void RemoteGrab::send(const DragGesture::Inputs& inputs) {
    for (const Input& input : inputs)
        simulation_.input(input);
}

} // namespace topple
