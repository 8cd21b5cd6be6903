#pragma once

#include "model/scene/ids.h"
#include "model/scene/vec2.h"

#include <QByteArray>

#include <optional>

namespace topple {

inline constexpr qsizetype kMaxViewerMessageSize = 512;

/// All that a viewer can ask of the server.
struct ViewerMessage {
    enum class Type : std::uint8_t { Grab, Drag, Release, Inspect };

    Type type = Type::Release;
    BodyId body{}; ///< Grab, inspect.
    Vec2 point; ///< A grab's anchor in the body's frame, or a drag's target in the world's. Within the world's limits.
};

/// Nothing for bytes that are not exactly one valid message.
std::optional<ViewerMessage> parseViewerMessage(const QByteArray& bytes);

} // namespace topple
