#pragma once

#include "model/workspace/simulation.h"

namespace topple {

/// A viewer's grab of a body, which is an input to the simulation. The body is released when this is destroyed.
class RemoteGrab {
public:
    RemoteGrab(Simulation& simulation, std::uint32_t number) : simulation_(simulation), number_(number) {}
    RemoteGrab(const RemoteGrab&) = delete;
    RemoteGrab& operator=(const RemoteGrab&) = delete;
    ~RemoteGrab() { release(); }

    /// Does nothing unless the run is live, and the anchor is on or near a dynamic body that is not hidden.
    void grab(BodyId body, Vec2 anchor);
    /// Takes effect at the next pull(), so that a viewer costs the simulation at most one input a frame.
    void drag(Vec2 target) { target_ = target; }
    void pull();
    void release();
    bool isHolding() const { return body_.has_value(); }

    /// Input while paused or in the past would rewrite the presenter's timeline.
    static bool isLive(const Frame& frame) { return frame.running && !frame.inPast() && !frame.seekTarget; }

private:
    Simulation& simulation_;
    std::uint32_t number_;
    std::optional<BodyId> body_;
    std::optional<Vec2> target_;
};

} // namespace topple
