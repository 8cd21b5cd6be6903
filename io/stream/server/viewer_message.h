#pragma once

#include "model/scene/items/control.h"

#include <QByteArray>
#include <QString>

#include <optional>

namespace topple {

inline constexpr qsizetype kMaxViewerMessageSize = 512;

/// All that a viewer can ask of the server.
struct ViewerMessage {
    enum class Type : std::uint8_t { Grab, Drag, Release, Inspect, Work, Key, Play, Pause, Reset };

    Type type = Type::Release;
    BodyId body{}; ///< The body to grab or to inspect. A press beside the bodies is a grab of kWorld.
    /// A grab's anchor in the body's frame, or a drag's target in the world's. It lies within the world's limits.
    Vec2 point;
    ControlId control{};
    QString key;
    float value = 0;                   ///< For a key, 1 is down.
    std::optional<std::int64_t> scene; ///< The scene that a control or a key is meant for, if the viewer names it.
};

/// Returns nothing for bytes that are not exactly one valid message.
std::optional<ViewerMessage> parseViewerMessage(const QByteArray& bytes);

} // namespace topple
