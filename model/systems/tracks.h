#pragma once

#include "model/run/system.h"

namespace topple {

/// Follows each body along the tracks that it is near, so that it passes the stretches that cross its own.
class Tracks : public System {
public:
    std::optional<Halt> beforeStep(Run& run) override;
    bool isIdle(const Run&) const override { return true; }

    void capture(ByteWriter& out) const override;
    void restore(const Run& run, ByteReader& in) override;

private:
    TrackPlaces places_;
};

} // namespace topple
