#pragma once

#include "model/scene/trail.h"

#include <QByteArray>

namespace topple {

/// Encodes only the points that each trail has lost and gained. resources/viewer/trails.js reads them.
class TrailEncoder {
public:
    /// The result is empty if nothing has changed.
    QByteArray advance(std::vector<Trail> trails);
    QByteArray keyframe() const;

private:
    std::vector<Trail> known_;
};

} // namespace topple
