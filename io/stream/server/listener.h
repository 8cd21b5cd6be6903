#pragma once

#include "io/stream/server/access.h"
#include "io/stream/server/http_routes.h"
#include "io/stream/server/message_cache.h"
#include "io/stream/server/metered_socket.h"
#include "io/stream/stream_options.h"

#include <QDeadlineTimer>
#include <QWebSocketServer>

namespace topple {

/// The port. It holds every connection to the limits and the access rules, answers plain HTTP, and lets WebSockets in.
class Listener : public QObject {
    Q_OBJECT

public:
    Listener(const Simulation& simulation, const StreamOptions& options);
    ~Listener() override;

    /// Why not, if it cannot.
    std::optional<QString> listen();
    HttpRoutes& routes() { return routes_; }
    quint16 port() const { return listener_.serverPort(); }
    /// Call a few times a second: ends connections that are overdue.
    void checkUp();

Q_SIGNALS:
    /// The receiver takes over both sockets. The viewer counts against the limit until they are deleted.
    void subscribed(QWebSocket* webSocket, topple::MeteredSocket* socket, topple::Subscription subscription,
                    const QByteArray& browser);

private:
    /// A connection that is not, or not yet, a WebSocket.
    struct Visit {
        QDeadlineTimer deadline;
        bool requestRead = false;
        std::optional<Subscription> upgrade;
        QByteArray browser; ///< See Subscriber::browser().
        QByteArray body;    ///< Of the response, shared with others. The socket gets it piece by piece.
        qsizetype sent = 0;
        QDeadlineTimer grace{QDeadlineTimer::Forever}; ///< Before a download that takes nothing may have to make room.
    };

    void accept();
    void read(MeteredSocket* socket);
    void upgrade(MeteredSocket* socket, const HttpRequest& request);
    void route(MeteredSocket* socket, const HttpRequest& request);
    void respond(MeteredSocket* socket, HttpResponse response, const HttpRequest& request);
    void sendMore(MeteredSocket* socket);
    void finishUpgrades();

    StreamOptions options_;
    AccessRules rules_;
    HttpRoutes routes_;
    int viewerCount_ = 0; ///< Upgrades that are under way too.
    std::map<MeteredSocket*, Visit> visits_;
    MeteredServer listener_;
    QWebSocketServer upgrader_{{}, QWebSocketServer::NonSecureMode};
};

} // namespace topple
