#include "io/stream/server/viewer_message.h"

#include "model/scene/scene.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace topple {

namespace {

std::optional<BodyId> bodyInMessage(const QJsonValue& value) {
    const qint64 id = value.toInteger(-1);
    return id >= 0 && id <= kMaxId ? std::optional(BodyId(id)) : std::nullopt;
}

std::optional<Vec2> pointInMessage(const QJsonValue& value) {
    const QJsonArray pair = value.toArray();
    const auto fits = [](const QJsonValue& part) {
        return part.isDouble() && std::abs(part.toDouble()) <= kWorldLimit;
    };
    if (pair.size() != 2 || !fits(pair[0]) || !fits(pair[1]))
        return std::nullopt;
    return Vec2{float(pair[0].toDouble()), float(pair[1].toDouble())};
}

} // namespace

std::optional<ViewerMessage> parseViewerMessage(const QByteArray& bytes) {
    using Type = ViewerMessage::Type;
    if (bytes.size() > kMaxViewerMessageSize)
        return std::nullopt;
    const QJsonObject object = QJsonDocument::fromJson(bytes).object();
    const QString type = object["type"].toString();
    const auto body = bodyInMessage(object["body"]);
    const auto anchor = pointInMessage(object["anchor"]);
    const auto target = pointInMessage(object["target"]);
    const auto scene =
        object["scene"].isDouble() ? std::optional<std::int64_t>(object["scene"].toInteger(-1)) : std::nullopt;
    if (type == "grab" && body && anchor)
        return ViewerMessage{Type::Grab, *body, *anchor};
    if (type == "drag" && target)
        return ViewerMessage{Type::Drag, {}, *target};
    if (type == "release")
        return ViewerMessage{Type::Release};
    if (type == "inspect" && body)
        return ViewerMessage{Type::Inspect, *body};
    if (const auto id = bodyInMessage(object["control"]); type == "control" && id && object["value"].isDouble())
        return ViewerMessage{.type = Type::Work,
                             .control = ControlId(*id),
                             .value = float(std::clamp(object["value"].toDouble(), -1e12, 1e12)),
                             .scene = scene};
    if (type == "key" && object["key"].isString() && object["down"].isBool())
        return ViewerMessage{.type = Type::Key,
                             .key = object["key"].toString(),
                             .value = float(object["down"].toBool()),
                             .scene = scene};
    if (type == "play" || type == "pause" || type == "reset")
        return ViewerMessage{type == "play" ? Type::Play : type == "pause" ? Type::Pause : Type::Reset};
    return std::nullopt;
}

} // namespace topple
