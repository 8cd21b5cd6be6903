#pragma once

#include "io/stream/server/audience.h"
#include "io/stream/server/message_cache.h"
#include "io/stream/server/metered_socket.h"
#include "io/stream/server/remote_grab.h"
#include "io/stream/stream_status.h"
#include "model/scene/items/shape_geometry.h"

#include <QElapsedTimer>

class QWebSocket;

namespace topple {

/// One viewer's connection. However the viewer behaves, it holds a bounded amount of memory and never blocks.
class Subscriber : public QObject {
    Q_OBJECT

public:
    /// The close code that tells the viewer not to come back by itself.
    static constexpr int kDroppedCode = 4000;

    /// Takes over the WebSocket and the TCP socket that carries it. The id also identifies the viewer's grabs in the
    /// run.
    Subscriber(std::uint32_t id, QWebSocket* webSocket, MeteredSocket* socket, Subscription subscription,
               QByteArray browser, Simulation& simulation, Audience& audience);
    ~Subscriber() override;

    std::uint32_t id() const { return id_; }
    /// Identifies the browser across reloads. It is empty for a client that keeps no cookies.
    const QByteArray& browser() const { return browser_; }
    bool isClosed() const { return closed_; }

    /// Sends what the viewer lacks, if it has room for it, and passes its latest drag on.
    void serve(MessageCache& messages);
    void setGrabsAllowed(bool allowed);
    /// Measures the connection, and closes a dead one. Call this a few times a second.
    ViewerStatus checkUp(std::chrono::milliseconds stallTime);
    void drop();

private:
    void serveCompact(MessageCache& messages, qint64 backlog);
    void send(const QByteArray& message, bool isText = false);
    void receive(const QString& text);
    void answerInspection(BodyId body);
    void noteSignOfLife();
    void checkIncoming();
    void close();

    std::uint32_t id_;
    QWebSocket* webSocket_;
    MeteredSocket* socket_;
    Subscription subscription_;
    QByteArray browser_;
    Simulation& simulation_;
    Audience& audience_;
    RemoteGrab grab_;
    bool grabsAllowed_ = false;
    bool closed_ = false;

    std::uint64_t sequence_ = 0; ///< The sequence number of the last frame sent.
    qint64 keyframeRoom_ = 0;    ///< Extra backlog allowed while a keyframe drains.
    qint64 largestFrame_ = 0;
    bool skipped_ = false;

    // Traffic is counted over a window of about a second.
    QElapsedTimer window_;
    qint64 bytesQueued_ = 0;
    qint64 backlogAtStart_ = 0;
    int inspectionsReceived_ = 0;
    int grabsReceived_ = 0;
    ViewerStatus status_;

    QElapsedTimer sinceProgress_;
    QElapsedTimer sinceHeard_;
    QElapsedTimer sincePing_; ///< Invalid while no ping is under way.
};

} // namespace topple
