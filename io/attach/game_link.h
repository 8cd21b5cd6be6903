#pragma once

#include <QObject>
#include <QPointer>
#include <QTimer>
#include <QUrl>
#include <QWebSocket>
#include <QWebSocketServer>

namespace topple {

/// The port on which a probe waits in Node, and on which Topple waits for one in a browser.
inline constexpr quint16 kProbePort = 8787;

/// The WebSocket to a game, which is made anew whenever it is lost. A page cannot listen, so for a game in a browser
/// Topple does: on loopback, and only for pages from this machine.
class GameLink : public QObject {
    Q_OBJECT

public:
    /// Takes "ws://HOST:PORT/PATH", "HOST:PORT", "PORT", "browser" or "browser:PORT". Throws FileError for another
    /// text, and for a port that cannot be opened.
    explicit GameLink(const QString& address);
    ~GameLink() override;

    const QUrl& url() const { return url_; }
    /// Names the game without the address's secrets.
    QString name() const;
    bool isConnected() const { return isConnected_; }
    void send(const QByteArray& text);

Q_SIGNALS:
    void received(const QByteArray& message, bool isText);
    void connected();
    /// A connection has ended, or the first could not be made.
    void lost(const QString& reason);
    void refusedPage(const QString& origin);

private:
    void listen();
    void dial();
    void adopt(QWebSocket* socket);
    void drop();

    QUrl url_;
    QWebSocketServer server_{{}, QWebSocketServer::NonSecureMode};
    QPointer<QWebSocket> socket_;
    QTimer retry_;
    bool isConnected_ = false;
    bool hasReportedLoss_ = false;
};

} // namespace topple
