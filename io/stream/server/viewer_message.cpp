#include "io/stream/server/viewer_message.h"

#include "model/core/json_value.h"
#include "model/scene/scene.h"
#include "model/workspace/qt_text.h"

namespace topple {

namespace {

std::optional<BodyId> bodyInMessage(const JsonValue& value) {
    const std::int64_t id = value.integer().value_or(-1);
    return id >= 0 && id <= kMaxId ? std::optional(BodyId(id)) : std::nullopt;
}

std::optional<Vec2> pointInMessage(const JsonValue& value) {
    const double x = value.at(0).number().value_or(INFINITY);
    const double y = value.at(1).number().value_or(INFINITY);
    if (value.elements().size() != 2 || std::max(std::abs(x), std::abs(y)) > kWorldLimit)
        return std::nullopt;
    return Vec2{float(x), float(y)};
}

} // namespace

std::optional<ViewerMessage> parseViewerMessage(const QByteArray& bytes) {
    using Type = ViewerMessage::Type;
    if (bytes.size() > kMaxViewerMessageSize)
        return std::nullopt;
    const JsonValue object = JsonValue::parse(toStd(bytes));
    const std::string& type = object["type"].text();
    const auto body = bodyInMessage(object["body"]);
    const auto anchor = pointInMessage(object["anchor"]);
    const auto target = pointInMessage(object["target"]);
    const auto scene =
        object["scene"].number() ? std::optional<std::int64_t>(object["scene"].integer().value_or(-1)) : std::nullopt;
    if (type == "grab" && body && anchor)
        return ViewerMessage{Type::Grab, *body, *anchor};
    if (type == "press" && target)
        return ViewerMessage{Type::Grab, kWorld, *target};
    if (type == "drag" && target)
        return ViewerMessage{Type::Drag, {}, *target};
    if (type == "release")
        return ViewerMessage{Type::Release};
    if (type == "inspect" && body)
        return ViewerMessage{Type::Inspect, *body};
    if (const auto id = bodyInMessage(object["control"]); type == "control" && id && object["value"].number())
        return ViewerMessage{.type = Type::Work,
                             .control = ControlId(*id),
                             .value = float(std::clamp(object["value"].number().value_or(0), -1e12, 1e12)),
                             .scene = scene};
    if (type == "key" && object["key"].isString() && object["down"].flag())
        return ViewerMessage{.type = Type::Key,
                             .key = toQt(object["key"].text()),
                             .value = float(object["down"] == true),
                             .scene = scene};
    if (type == "play" || type == "pause" || type == "reset")
        return ViewerMessage{type == "play" ? Type::Play : type == "pause" ? Type::Pause : Type::Reset};
    return std::nullopt;
}

} // namespace topple
