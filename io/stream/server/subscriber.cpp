#include "io/stream/server/subscriber.h"

#include "io/formats/json/json_writer.h"
#include "io/stream/server/viewer_message.h"
#include "model/workspace/qt_text.h"

#include <QWebSocket>

namespace topple {

namespace {

/// Frames are skipped once this many bytes wait in user space, behind the kernel's send buffer.
constexpr qint64 kViewerBacklog = 16 * 1024LL;
constexpr int kViewerInspectionsPerSecond = 100;
constexpr int kViewerGrabsPerSecond = 10;
/// More than this, pings included, is a flood and ends the connection.
constexpr qint64 kViewerBytesPerSecond = 64 * 1024LL;
/// A viewer is pinged every second. If it is silent for this long, its grab, keys and buttons are released.
constexpr std::chrono::milliseconds kViewerSilence{2000};

QString addressText(const QHostAddress& address) {
    bool isVersion4 = false;
    const quint32 version4 = address.toIPv4Address(&isVersion4);
    return (isVersion4 ? QHostAddress(version4) : address).toString();
}

} // namespace

Subscriber::Subscriber(std::uint32_t id, QWebSocket* webSocket, MeteredSocket* socket, Subscription subscription,
                       QByteArray browser, Simulation& simulation, Audience& audience)
    : id_(id), webSocket_(webSocket), socket_(socket), subscription_(subscription), browser_(std::move(browser)),
      simulation_(simulation), audience_(audience), grab_(simulation, id),
      status_{.id = id, .address = addressText(socket->peerAddress())} {
    webSocket_->setParent(this);
    socket_->setParent(webSocket_);
    webSocket_->setMaxAllowedIncomingFrameSize(kMaxViewerMessageSize);
    webSocket_->setMaxAllowedIncomingMessageSize(kMaxViewerMessageSize);
    webSocket_->setOutgoingFrameSize(QWebSocket::maxOutgoingFrameSize());
    window_.start();
    sinceProgress_.start();
    sinceHeard_.start();

    socket_->restartCount();
    connect(socket_, &QTcpSocket::readyRead, this, &Subscriber::checkIncoming);
    connect(webSocket_, &QWebSocket::textMessageReceived, this, &Subscriber::receive);
    connect(webSocket_, &QWebSocket::disconnected, this, &Subscriber::close);
    connect(webSocket_, &QWebSocket::pong, this, [this] {
        if (sincePing_.isValid())
            status_.lag = std::chrono::milliseconds(sincePing_.elapsed());
        sincePing_.invalidate();
        noteSignOfLife();
    });
}

Subscriber::~Subscriber() {
    if (!closed_)
        webSocket_->close(QWebSocketProtocol::CloseCodeGoingAway);
    close();
}

void Subscriber::serve(MessageCache& messages) {
    if (closed_)
        return;
    grab_.pull();
    const qint64 backlog = socket_->bytesToWrite();
    if (subscription_.encoding == Subscription::Encoding::Compact) {
        serveCompact(messages, backlog);
    } else if (sequence_ != messages.plainSequence()) {
        if (backlog > kViewerBacklog) {
            skipped_ = true;
            return;
        }
        sequence_ = messages.plainSequence();
        send(messages.plain(subscription_), subscription_.encoding == Subscription::Encoding::Json);
    }
}

void Subscriber::serveCompact(MessageCache& messages, qint64 backlog) {
    const CompactEncoder& encoder = messages.compact();
    if (sequence_ == encoder.sequence())
        return;
    if (backlog == 0)
        keyframeRoom_ = 0;
    if (sequence_ != 0 && sequence_ + 1 == encoder.sequence() && backlog <= kViewerBacklog + keyframeRoom_) {
        send(toQtBytes(encoder.delta()));
    } else if (backlog == 0) {
        const QByteArray& keyframe = messages.keyframe(sequence_ == 0 || sequence_ < encoder.geometrySequence());
        keyframeRoom_ = keyframe.size();
        send(keyframe);
    } else {
        skipped_ = true;
        return;
    }
    sequence_ = encoder.sequence();
}

void Subscriber::send(const QByteArray& message, bool isText) {
    if (socket_->state() != QAbstractSocket::ConnectedState)
        return;
    bytesQueued_ += message.size();
    largestFrame_ = std::max<qint64>(largestFrame_, message.size());
    if (isText)
        webSocket_->sendTextMessage(QString::fromUtf8(message));
    else
        webSocket_->sendBinaryMessage(message);
    socket_->flush(); // After this, only what the kernel would not take counts as a backlog.
}

void Subscriber::setGrabsAllowed(bool allowed) {
    grabsAllowed_ = allowed;
    if (!allowed)
        grab_.cancel();
}

ViewerStatus Subscriber::checkUp(std::chrono::milliseconds stallTime) {
    if (!closed_ && window_.hasExpired(900)) {
        const qint64 backlog = socket_->bytesToWrite();
        const qint64 delivered = std::max<qint64>(0, backlogAtStart_ + bytesQueued_ - backlog);
        if (backlog == 0 || delivered > 0)
            sinceProgress_.start();
        status_.bytesPerSecond = double(delivered) * 1000 / double(window_.restart());
        status_.skipping = std::exchange(skipped_, false);
        backlogAtStart_ = backlog;
        bytesQueued_ = inspectionsReceived_ = grabsReceived_ = 0;
        socket_->restartCount();

        // Only a viewer that has answered a ping before must answer in time. One that never sends anything is still
        // served.
        const bool overdue = sincePing_.isValid() && status_.lag;
        if (overdue)
            status_.lag = std::max(*status_.lag, std::chrono::milliseconds(sincePing_.elapsed()));
        if (sinceProgress_.hasExpired(stallTime.count()) || (overdue && sincePing_.hasExpired(stallTime.count()))) {
            close();
        } else if (!sincePing_.isValid()) {
            sincePing_.start();
            webSocket_->ping();
        }
    }
    if (!closed_ && sinceHeard_.hasExpired(kViewerSilence.count())) {
        grab_.cancel();
        audience_.setSilent(id_, true);
    }
    status_.holding = grab_.isHolding();
    return status_;
}

void Subscriber::drop() {
    if (!closed_)
        webSocket_->close(QWebSocketProtocol::CloseCode(kDroppedCode));
    close();
}

void Subscriber::noteSignOfLife() {
    sinceHeard_.start();
    audience_.setSilent(id_, false);
}

void Subscriber::receive(const QString& text) {
    const auto message = parseViewerMessage(text.toUtf8());
    if (closed_ || !message)
        return;
    noteSignOfLife();
    // Drags, controls and keys are not limited, as each only replaces a pending value, and the last one must count.
    switch (message->type) {
    case ViewerMessage::Type::Grab:
        if (grabsAllowed_ && ++grabsReceived_ <= kViewerGrabsPerSecond)
            grab_.grab(message->body, message->point);
        break;
    case ViewerMessage::Type::Drag: grab_.drag(message->point); break;
    case ViewerMessage::Type::Release: grab_.release(); break;
    case ViewerMessage::Type::Inspect:
        if (++inspectionsReceived_ <= kViewerInspectionsPerSecond &&
            subscription_.encoding == Subscription::Encoding::Compact)
            answerInspection(message->body);
        break;
    case ViewerMessage::Type::Work:
    case ViewerMessage::Type::Key: audience_.hear(id_, *message); break;
    case ViewerMessage::Type::Play:
    case ViewerMessage::Type::Pause:
    case ViewerMessage::Type::Reset:
        if (++grabsReceived_ <= kViewerGrabsPerSecond)
            audience_.hear(id_, *message);
        break;
    }
}

void Subscriber::answerInspection(BodyId body) {
    const FramePtr frame = simulation_.frame();
    const Motion* motion = frame->world->motionOf(body);
    if (!motion || frame->world->scene.metadata.of(body).hidden || socket_->bytesToWrite() > kViewerBacklog)
        return;
    JsonWriter json;
    json.beginObject(JsonWriter::Layout::Inline).field("body", number(body)).field("step", frame->step);
    json.field("position", motion->position).field("angle", motion->angle);
    json.field("linearVelocity", motion->linearVelocity).field("angularVelocity", motion->angularVelocity).end();
    send(toQtBytes(json.bytes()), true);
}

void Subscriber::checkIncoming() {
    // Frames never pile up this high, but pongs that a viewer asks for and does not read would.
    const bool hoards = socket_->bytesToWrite() > 2 * (kViewerBacklog + largestFrame_);
    if (socket_->received() > kViewerBytesPerSecond || hoards)
        close();
}

void Subscriber::close() {
    if (std::exchange(closed_, true))
        return;
    grab_.cancel();
    audience_.leave(id_);
    // A graceful close would wait for a stalled viewer, and keep its backlog.
    socket_->abort();
}

} // namespace topple
