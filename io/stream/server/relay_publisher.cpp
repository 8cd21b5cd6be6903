#include "io/stream/server/relay_publisher.h"

#include "io/stream/addresses.h"
#include "io/stream/server/relay_requests.h"
#include "model/workspace/qt_text.h"

namespace topple {

namespace {

// A late joiner starts from the relay's buffer (resources/relay/nginx.conf), so a keyframe must always be in it.
constexpr std::uint64_t kMessagesPerRelayKey = 120;
constexpr std::chrono::seconds kRelayKeyInterval{10};

constexpr int kMaxUnreceipted = 60;
constexpr qint64 kRelayBacklog = 256 * 1024LL;
constexpr std::chrono::seconds kRelayPatience{15};
/// Linux gives up on a connection whose packets get no answer after about this long.
constexpr std::chrono::minutes kLongestLingering{16};
constexpr std::chrono::milliseconds kFirstRelayRetry{250};
constexpr std::chrono::milliseconds kLongestRelayRetry{5000};

} // namespace

RelayPublisher::RelayPublisher(QUrl url, HttpRoutes& routes)
    : url_(std::move(url)), pictures_(spelledAsByBrowsers(url_)), moments_(spelledAsByBrowsers(url_), routes),
      retryDelay_(kFirstRelayRetry) {
    open();
}

RelayPublisher::~RelayPublisher() {
    socket_->disconnect(this);
    if (status_.state == RelayStatus::State::Publishing)
        socket_->close(QWebSocketProtocol::CloseCodeGoingAway);
    socket_->abort();
}

void RelayPublisher::open() {
    socket_ = std::make_unique<QWebSocket>();
    socket_->setMaxAllowedIncomingFrameSize(4096);
    socket_->setMaxAllowedIncomingMessageSize(4096);
    // Nchan would publish each fragment as a message of its own.
    socket_->setOutgoingFrameSize(QWebSocket::maxOutgoingFrameSize());
    waitingToRetry_ = givesReceipts_ = false;
    sentSequence_ = 0;
    unreceipted_ = 0;
    deadline_ = QDeadlineTimer(kRelayPatience);
    connect(socket_.get(), &QWebSocket::connected, this, [this] {
        status_ = {.state = RelayStatus::State::Publishing};
        deadline_ = QDeadlineTimer::Forever;
        pictures_.forget();
    });
    connect(socket_.get(), &QWebSocket::textMessageReceived, this, &RelayPublisher::readReceipt);
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    const auto errorOccurred = &QWebSocket::errorOccurred;
#else
    const auto errorOccurred = qOverload<QAbstractSocket::SocketError>(&QWebSocket::error);
#endif
    const auto giveUp = [this] {
        const QString reason = socket_->errorString();
        if (!waitingToRetry_)
            fail(reason.contains("403") ? tr("The relay refused the secret")
                 : reason.contains("409")
                     ? tr("Somebody else is presenting at this link. Wait for them, or make a new link")
                     : reason);
    };
    // The connections are queued, so that the socket is not aborted in the middle of its own work.
    connect(socket_.get(), errorOccurred, this, giveUp, Qt::QueuedConnection);
    connect(socket_.get(), &QWebSocket::disconnected, this, giveUp, Qt::QueuedConnection);
    QUrl address = spelledAsByBrowsers(url_);
    if (!ownConnectionLingers_.hasExpired())
        address.setQuery(address.query(QUrl::FullyEncoded) + "&resume=1");
    socket_->open(address);
}

void RelayPublisher::fail(const QString& problem) {
    if (status_.state == RelayStatus::State::Publishing && socket_->error() != QAbstractSocket::RemoteHostClosedError)
        ownConnectionLingers_ = QDeadlineTimer(kLongestLingering);
    status_ = {.state = RelayStatus::State::Retrying, .problem = problem};
    waitingToRetry_ = true;
    deadline_ = QDeadlineTimer(retryDelay_);
    retryDelay_ = std::min(retryDelay_ * 2, kLongestRelayRetry);
    socket_->disconnect(this);
    socket_->abort();
}

void RelayPublisher::readReceipt(const QString& text) {
    if (const std::optional<int> viewers = subscribersIn(text))
        status_.viewers = *viewers;
    givesReceipts_ = true;
    unreceipted_ = std::max(0, unreceipted_ - 1);
    retryDelay_ = kFirstRelayRetry;
    deadline_ = QDeadlineTimer(kRelayPatience);
}

void RelayPublisher::advance(const Frame& frame, const Recording& recording, const Presentation& presentation,
                             std::chrono::milliseconds clock) {
    const bool congested = givesReceipts_ ? unreceipted_ >= kMaxUnreceipted : socket_->bytesToWrite() > kRelayBacklog;
    if (status_.state != RelayStatus::State::Publishing || congested)
        return;
    // Frames that were left out were never encoded, so the next delta still fits.
    const bool hasNews = encoder_.advance(frame, recording, presentation, clock);
    runsAllowed_ = presentation.runsAllowed;
    pictures_.follow(encoder_.scene(), runsAllowed_);
    if (!hasNews && sentSequence_ != 0)
        return;
    const bool keyDue = sentSequence_ == 0 || encoder_.sequence() - keySequence_ >= kMessagesPerRelayKey ||
                        clock - keyClock_ >= kRelayKeyInterval;
    sentSequence_ = encoder_.sequence();
    if (keyDue) {
        keySequence_ = sentSequence_;
        keyClock_ = clock;
    }
    ++unreceipted_;
    socket_->sendBinaryMessage(toQtBytes(keyDue ? encoder_.keyframe(true) : encoder_.delta()));
    socket_->flush();
}

RelayStatus RelayPublisher::checkUp() {
    if (status_.state == RelayStatus::State::Publishing) {
        pictures_.sendNext();
        if (runsAllowed_)
            moments_.poll();
    }
    if (deadline_.hasExpired()) {
        if (waitingToRetry_)
            open();
        else
            fail(tr("The relay does not answer"));
    }
    return status_;
}

} // namespace topple
