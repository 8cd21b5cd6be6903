#pragma once

#include "model/history/drag_gesture.h"
#include "model/workspace/simulation.h"

namespace topple {

/// A viewer's drag, which gives inputs to the simulation. It is cancelled when this is destroyed.
class RemoteGrab {
public:
    RemoteGrab(Simulation& simulation, std::uint32_t number) : simulation_(simulation), gesture_(number) {}
    RemoteGrab(const RemoteGrab&) = delete;
    RemoteGrab& operator=(const RemoteGrab&) = delete;
    ~RemoteGrab() { cancel(); }

    /// Does nothing unless the run is live, and the anchor is on or near the body. Any point is on kWorld.
    void grab(BodyId body, Vec2 anchor);
    /// Takes effect at the next pull(), so that a viewer costs the simulation at most one input a frame.
    void drag(Vec2 target) { target_ = target; }
    void pull();
    void release();
    /// Lets go without a shot.
    void cancel();
    bool isHolding() const { return gesture_.isActive(); }

    /// Input while paused or in the past would rewrite the presenter's timeline.
    static bool isLive(const Frame& frame) { return frame.running && !frame.inPast() && !frame.seekTarget; }

private:
    void send(const DragGesture::Inputs& inputs);

    Simulation& simulation_;
    DragGesture gesture_;
    std::optional<Vec2> target_;
};

} // namespace topple
