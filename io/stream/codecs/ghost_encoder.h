#pragma once

#include "io/stream/codecs/pose_encoder.h"
#include "model/history/frame.h"

namespace topple {

/// A second pose for each body: where it was in the previous run. One that was not there has its own.
class GhostEncoder {
public:
    /// Empty if there is nothing to say. It starts over when the bodies have changed.
    QByteArray advance(const Frame& frame, std::int64_t steps, bool bodiesChanged);
    QByteArray keyframe() const;

private:
    std::optional<PoseEncoder> poses_;
};

} // namespace topple
