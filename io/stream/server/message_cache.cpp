#include "io/stream/server/message_cache.h"

#include "model/workspace/qt_text.h"

namespace topple {

std::optional<Subscription> Subscription::of(const HttpRequest& request) {
    // The index follows the order of the enumerations.
    const qsizetype encoding =
        QByteArrayList{"float32", "json", "compact"}.indexOf(request.query.value("format", "float32"));
    const qsizetype units = QByteArrayList{"matter", "si"}.indexOf(request.query.value("units", "matter"));
    const QByteArray usualPlace = units == qsizetype(PlainUnits::Matter) ? "centre" : "origin";
    const std::optional<Place> place = placeNamed(QString::fromUtf8(request.query.value("place", usualPlace)));
    if (encoding < 0 || units < 0 || !place)
        return std::nullopt;
    return Subscription{Encoding(encoding), PlainUnits(units), *place};
}

bool MessageCache::advance(const FramePtr& frame, const Recording& recording, const Presentation& presentation,
                           std::chrono::milliseconds clock) {
    const bool newPlain = !frame_ || frame->world != frame_->world || frame->step != frame_->step;
    frame_ = frame;
    if (newPlain) {
        ++plainSequence_;
        plain_.clear();
    }
    const bool newCompact = compact_.advance(*frame, recording, presentation, clock);
    if (newCompact)
        keyframes_ = {};
    return newPlain || newCompact;
}

const QByteArray& MessageCache::plain(Subscription subscription) {
    const bool isText = subscription.encoding == Subscription::Encoding::Json;
    QByteArray& bytes = plain_[subscription];
    if (bytes.isEmpty()) {
        // Rows hold only ids and motions, which the audience may see of every body.
        const WorldState& world = *frame_->world;
        std::span<const Pose> centres;
        if (subscription.place == Place::Centre)
            centres = *centres_.of(world.scene.bodies);
        bytes = toQtBytes((isText ? encodeRoundedJson : encodeFloats)(world, subscription.units, centres));
    }
    return bytes;
}

const QByteArray& MessageCache::keyframe(bool withGeometry) {
    QByteArray& bytes = keyframes_[withGeometry];
    if (bytes.isEmpty())
        bytes = toQtBytes(compact_.keyframe(withGeometry));
    return bytes;
}

} // namespace topple
