#pragma once

#include "io/formats/base/format.h"
#include "io/formats/matter/centres.h"
#include "io/stream/codecs/compact_encoder.h"
#include "io/stream/codecs/plain_encoder.h"
#include "io/stream/server/http.h"

#include <map>

namespace topple {

/// Which stream a WebSocket asked for.
struct Subscription {
    enum class Encoding : std::uint8_t { Floats, Json, Compact };

    Encoding encoding = Encoding::Floats;
    PlainUnits units = PlainUnits::Matter;
    Place place = Place::Centre;

    auto operator<=>(const Subscription&) const = default;

    /// Returns nothing for an unknown `format`, `units` or `place`.
    static std::optional<Subscription> of(const HttpRequest& request);
};

/// Holds the latest frame as messages, each made at most once however many viewers want it.
class MessageCache {
public:
    /// Returns true if there is a new message.
    bool advance(const FramePtr& frame, const Recording& recording, const Presentation& presentation,
                 std::chrono::milliseconds clock);

    /// Counts the frames of the plain streams, from 1.
    std::uint64_t plainSequence() const { return plainSequence_; }
    const QByteArray& plain(Subscription subscription);

    const CompactEncoder& compact() const { return compact_; }
    const QByteArray& keyframe(bool withGeometry);

private:
    FramePtr frame_;
    std::uint64_t plainSequence_ = 0;
    std::map<Subscription, QByteArray> plain_;
    matter::CentreCache centres_;
    CompactEncoder compact_;
    std::array<QByteArray, 2> keyframes_;
};

} // namespace topple
