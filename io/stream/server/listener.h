#pragma once

#include "io/stream/server/access.h"
#include "io/stream/server/http_routes.h"
#include "io/stream/server/message_cache.h"
#include "io/stream/server/metered_socket.h"
#include "io/stream/stream_options.h"

#include <QDeadlineTimer>
#include <QWebSocketServer>

namespace topple {

/// Listens on the port. It applies the limits and the access rules to every connection, answers plain HTTP, and accepts
/// WebSockets.
class Listener : public QObject {
    Q_OBJECT

public:
    Listener(Simulation& simulation, const StreamOptions& options);
    ~Listener() override;

    /// Returns the reason if the port cannot be opened.
    std::optional<QString> listen();
    HttpRoutes& routes() { return routes_; }
    quint16 port() const { return listener_.serverPort(); }
    /// Ends connections that are overdue. Call this a few times a second.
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
        QByteArray body;    ///< The response's body is shared with other connections, and sent piece by piece.
        qsizetype sent = 0;
        /// After this, a stalled download may be closed to make room.
        QDeadlineTimer grace{QDeadlineTimer::Forever};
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
    int viewerCount_ = 0; ///< The count includes upgrades that are under way.
    std::map<MeteredSocket*, Visit> visits_;
    MeteredServer listener_;
    QWebSocketServer upgrader_{{}, QWebSocketServer::NonSecureMode};
};

} // namespace topple
