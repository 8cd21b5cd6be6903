#pragma once

#include "io/stream/codecs/pose_encoder.h"
#include "model/core/bytes.h"
#include "model/history/frame.h"

namespace topple {

/// Encodes a second pose for each body: where it was in the previous run. A body that was not in that run gets its
/// present pose.
class GhostEncoder {
public:
    /// Returns an empty payload if nothing has changed. The encoder starts over when the bodies have changed.
    Bytes advance(const Frame& frame, std::int64_t steps, bool bodiesChanged);
    Bytes keyframe() const;

private:
    std::optional<PoseEncoder> poses_;
};

} // namespace topple
