#pragma once

#include "model/core/bytes.h"
#include "model/scene/state/trail.h"

namespace topple {

/// Encodes only the points that each trail has lost and gained. resources/viewer/trails.js reads them.
class TrailEncoder {
public:
    /// The result is empty if nothing has changed.
    Bytes advance(std::vector<Trail> trails);
    Bytes keyframe() const;

private:
    std::vector<Trail> known_;
};

} // namespace topple
