#pragma once

#include "model/scene/trail.h"

#include <QByteArray>

namespace topple {

/// Sends of each trail only what it has lost and gained. resources/viewer/trails.js reads it.
class TrailEncoder {
public:
    /// Empty if nothing has changed.
    QByteArray advance(std::vector<Trail> trails);
    QByteArray keyframe() const;

private:
    std::vector<Trail> known_;
};

} // namespace topple
