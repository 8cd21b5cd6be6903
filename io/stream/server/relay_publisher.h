#pragma once

#include "io/stream/codecs/compact_encoder.h"
#include "io/stream/server/moment_publisher.h"
#include "io/stream/server/picture_publisher.h"
#include "io/stream/stream_status.h"

#include <QDeadlineTimer>
#include <QUrl>
#include <QWebSocket>

namespace topple {

/// Sends the compact stream once to an Nchan relay, which fans it out, and reconnects for as long as it lives.
class RelayPublisher : public QObject {
    Q_OBJECT

public:
    RelayPublisher(QUrl url, HttpRoutes& routes);
    ~RelayPublisher() override;

    void advance(const Frame& frame, const Recording& recording, const Presentation& presentation,
                 std::chrono::milliseconds clock);
    /// Gives up on a silent relay, and tries again. Call this a few times a second.
    RelayStatus checkUp();
    /// Deletes the pictures from the relay. See PicturePublisher::withdrawAll().
    void leave() { pictures_.withdrawAll(); }

private:
    void open();
    void fail(const QString& problem);
    void readReceipt(const QString& text);

    QUrl url_;
    PicturePublisher pictures_;
    MomentPublisher moments_;
    bool runsAllowed_ = false;
    std::unique_ptr<QWebSocket> socket_;
    RelayStatus status_{.state = RelayStatus::State::Connecting};
    QDeadlineTimer deadline_; ///< The deadline of the next attempt, the handshake or the next receipt.
    /// Until then the relay may still count a connection that was lost as the room's one publisher.
    QDeadlineTimer ownConnectionLingers_;
    bool waitingToRetry_ = false;
    std::chrono::milliseconds retryDelay_;

    CompactEncoder encoder_;
    std::uint64_t sentSequence_ = 0;
    std::uint64_t keySequence_ = 0;
    std::chrono::milliseconds keyClock_{};
    bool givesReceipts_ = false;
    int unreceipted_ = 0;
};

} // namespace topple
