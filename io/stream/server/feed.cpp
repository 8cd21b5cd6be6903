#include "io/stream/server/feed.h"

namespace topple {

std::optional<Subscription> Subscription::of(const HttpRequest& request) {
    // In the order of the enumerations.
    const qsizetype encoding =
        QByteArrayList{"float32", "json", "compact"}.indexOf(request.query.value("format", "float32"));
    const qsizetype units = QByteArrayList{"matter", "si"}.indexOf(request.query.value("units", "matter"));
    if (encoding < 0 || units < 0)
        return std::nullopt;
    return Subscription{Encoding(encoding), PlainUnits(units)};
}

bool Feed::advance(const FramePtr& frame, const Recording& recording, const Presentation& presentation,
                   std::chrono::milliseconds clock) {
    const bool newPlain = !frame_ || frame->world != frame_->world || frame->step != frame_->step;
    frame_ = frame;
    if (newPlain) {
        ++plainSequence_;
        plain_ = {};
    }
    const bool newCompact = compact_.advance(*frame, recording, presentation, clock);
    if (newCompact) {
        delta_ = webSocketFrame(compact_.delta(), false);
        keyframes_ = {};
    }
    return newPlain || newCompact;
}

const QByteArray& Feed::plain(Subscription subscription) {
    const bool isText = subscription.encoding == Subscription::Encoding::Json;
    QByteArray& bytes = plain_[isText][std::size_t(subscription.units)];
    if (bytes.isEmpty())
        bytes = webSocketFrame((isText ? encodeRoundedJson : encodeFloats)(*frame_->world, subscription.units), isText);
    return bytes;
}

const QByteArray& Feed::keyframe(bool withGeometry) {
    QByteArray& bytes = keyframes_[withGeometry];
    if (bytes.isEmpty())
        bytes = webSocketFrame(compact_.keyframe(withGeometry), false);
    return bytes;
}

} // namespace topple
