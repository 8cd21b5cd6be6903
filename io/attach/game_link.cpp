#include "io/attach/game_link.h"

#include "io/file_error.h"
#include "model/workspace/qt_text.h"

#include <QNetworkProxy>
#include <QRegularExpression>
#include <QWebSocketCorsAuthenticator>

namespace topple {
namespace {

constexpr quint64 kMaxGameMessageBytes = 64 << 20;
constexpr int kRedialMilliseconds = 1000;
constexpr int kDialPatienceMilliseconds = 5000;

QUrl urlOfGame(const QString& typed) {
    static const QRegularExpression onlyPort(R"(^:?(\d+)$)");
    static const QRegularExpression http("^http", QRegularExpression::CaseInsensitiveOption);
    QString text = typed.trimmed().replace(onlyPort, R"(localhost:\1)");
    const QUrl url(text.contains("://") ? text.replace(http, "ws") : "ws://" + text, QUrl::StrictMode);
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != "ws" && url.scheme() != "wss") || url.port() == 0)
        throw FileError({}, fmt::format("\"{}\" is no address such as ws://localhost:8080, and not \"browser\"",
                                        toStd(typed.left(60))));
    return url;
}

/// "null" is refused, as any site can give a frame that origin.
bool isLocalOrigin(const QString& origin) {
    const QString host = QUrl(origin).host();
    return host == "localhost" || QHostAddress(host).isLoopback();
}

} // namespace

GameLink::GameLink(const QString& address) : url_(urlOfGame(address)) {
    retry_.setSingleShot(true);
    retry_.callOnTimeout(this, [this] { socket_ ? drop() : dial(); });
    url_.host() == "browser" ? listen() : retry_.start(0);
}

GameLink::~GameLink() {
    if (!socket_)
        return;
    socket_->disconnect(this);
    socket_->close();
    socket_->flush();
}

QString GameLink::name() const {
    return server_.isListening() ? tr("a page on port %1").arg(server_.serverPort())
                                 : url_.adjusted(QUrl::RemoveUserInfo).authority();
}

void GameLink::listen() {
    server_.setProxy(QNetworkProxy::NoProxy);
    if (!server_.listen(QHostAddress::LocalHost, quint16(url_.port(kProbePort))))
        throw FileError(
            {}, fmt::format("port {} cannot be opened: {}", url_.port(kProbePort), toStd(server_.errorString())));
    connect(&server_, &QWebSocketServer::originAuthenticationRequired, this, [this](QWebSocketCorsAuthenticator* page) {
        page->setAllowed(isLocalOrigin(page->origin()));
        if (!page->allowed())
            Q_EMIT refusedPage(page->origin().left(80));
    });
    connect(&server_, &QWebSocketServer::newConnection, this, [this] {
        QWebSocket* socket = server_.nextPendingConnection();
        if (socket_) // A second page keeps trying, and gets its turn when the first has gone.
            return socket->close(), socket->deleteLater();
        adopt(socket);
        isConnected_ = true;
        Q_EMIT connected();
    });
}

void GameLink::dial() {
    adopt(new QWebSocket);
    connect(socket_, &QWebSocket::connected, this, [this] {
        retry_.stop();
        isConnected_ = true;
        Q_EMIT connected();
    });
    retry_.start(kDialPatienceMilliseconds);
    socket_->setProxy(QNetworkProxy::NoProxy);
    socket_->open(url_);
}

void GameLink::adopt(QWebSocket* socket) {
    socket_ = socket;
    socket->setParent(this);
    socket->setMaxAllowedIncomingMessageSize(kMaxGameMessageBytes);
    socket->setMaxAllowedIncomingFrameSize(kMaxGameMessageBytes);
    connect(socket, &QWebSocket::binaryMessageReceived, this,
            [this](const QByteArray& bytes) { Q_EMIT received(bytes, false); });
    connect(socket, &QWebSocket::textMessageReceived, this,
            [this](const QString& text) { Q_EMIT received(text.toUtf8(), true); });
    const auto dropIfClosed = [this, socket] {
        if (socket == socket_ && socket_ && socket_->state() == QAbstractSocket::UnconnectedState)
            drop();
    };
    connect(socket, &QWebSocket::stateChanged, this, dropIfClosed, Qt::QueuedConnection);
}

void GameLink::drop() {
    const QString reason = socket_->closeCode() == QWebSocketProtocol::CloseCodeTooMuchData
                               ? tr("a message passed the limit of %1 MB").arg(kMaxGameMessageBytes >> 20)
                           : isConnected_                                          ? tr("the connection was closed")
                           : socket_->state() == QAbstractSocket::UnconnectedState ? socket_->errorString()
                                                                                   : tr("nothing answers");
    socket_->disconnect(this);
    socket_->abort();
    socket_->deleteLater();
    socket_.clear();
    if (!server_.isListening())
        retry_.start(kRedialMilliseconds);
    const bool isNews = std::exchange(isConnected_, false) || !hasReportedLoss_;
    hasReportedLoss_ = true;
    if (isNews)
        Q_EMIT lost(reason);
}

void GameLink::send(const QByteArray& text) {
    if (isConnected_)
        socket_->sendTextMessage(QString::fromUtf8(text));
}

} // namespace topple
