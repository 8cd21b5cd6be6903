#include "io/stream/server/listener.h"

#include <QHostInfo>
#include <QNetworkProxy>
#include <QPointer>
#include <QWebSocket>

namespace topple {

namespace {

/// With its default buffer, the kernel would hide many seconds of frames from the check for slow viewers.
constexpr int kKernelSendBuffer = 64 * 1024;
/// At most this many requests are read or answered at one time. Further ones wait in the kernel's queue, and none is
/// refused.
constexpr std::size_t kMaxVisits = 512;
constexpr qsizetype kBodyPiece = qsizetype{64} * 1024;
constexpr std::chrono::seconds kDownloadGrace{2};
constexpr const char* kBrowserCookie = "topple-viewer";

AccessRules accessRulesFor(const StreamOptions& options) {
    AccessRules rules{options.address.isLoopback(), options.token, options.allowedOrigins};
    if (!rules.loopbackOnly) {
        const QString name = QHostInfo::localHostName().toLower();
        rules.hostNames = QStringList{name, name.section('.', 0, 0) + ".local"};
    }
    return rules;
}

} // namespace

Listener::Listener(Simulation& simulation, const StreamOptions& options)
    : options_(options), rules_(accessRulesFor(options)), routes_(simulation, options.token) {
    connect(&listener_, &QTcpServer::newConnection, this, &Listener::accept);
    connect(&upgrader_, &QWebSocketServer::newConnection, this, &Listener::finishUpgrades);
}

Listener::~Listener() {
    for (const auto& [socket, visit] : std::exchange(visits_, {}))
        delete socket;
}

std::optional<QString> Listener::listen() {
    listener_.setProxy(QNetworkProxy::NoProxy);
    listener_.setListenBacklogSize(options_.maxConnections + int(kMaxVisits));
    if (listener_.listen(options_.address, options_.port))
        return std::nullopt;
    switch (listener_.serverError()) {
    case QAbstractSocket::AddressInUseError:
        return tr("Port %1 is in use by another program. Choose another port.").arg(options_.port);
    case QAbstractSocket::SocketAccessError:
        return tr("Port %1 needs special rights. Choose one above 1023.").arg(options_.port);
    case QAbstractSocket::SocketAddressNotAvailableError:
        return tr("%1 is not an address of this computer.").arg(options_.address.toString());
    default: return tr("Cannot listen on port %1: %2").arg(options_.port).arg(listener_.errorString());
    }
}

void Listener::checkUp() {
    // The listener stops by itself when the process runs out of file descriptors.
    listener_.resumeAccepting();
    accept();
    const bool needsRoom = routes_.checkUp();
    for (const auto& [socket, visit] : visits_) {
        if (visit.deadline.hasExpired() || (needsRoom && visit.grace.hasExpired())) {
            socket->abort();
            socket->deleteLater();
        }
    }
}

void Listener::accept() {
    while (visits_.size() < kMaxVisits && listener_.hasPendingConnections()) {
        MeteredSocket* socket = listener_.nextPendingConnection();
        visits_[socket] = {.deadline = QDeadlineTimer(options_.handshakeTime)};
        socket->setReadBufferSize(kMaxRequestSize);
        socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        socket->setSocketOption(QAbstractSocket::SendBufferSizeSocketOption, kKernelSendBuffer);
        connect(socket, &QObject::destroyed, this, [this, socket] { visits_.erase(socket); });
        connect(socket, &QTcpSocket::readyRead, this, [this, socket] { read(socket); });
        connect(socket, &QTcpSocket::disconnected, this, [socket] { socket->deleteLater(); });
        if (socket->bytesAvailable() > 0) // The request arrived while the connection waited.
            read(socket);
    }
}

void Listener::read(MeteredSocket* socket) {
    Visit& visit = visits_.at(socket);
    if (visit.requestRead)
        return;
    // The request is only peeked at, because Qt reads an upgrade again.
    const QByteArray bytes = socket->peek(kMaxRequestSize);
    const bool whole = bytes.contains("\r\n\r\n");
    if (!whole && bytes.size() < kMaxRequestSize)
        return;
    visit.requestRead = true;
    const HttpRequest unread{.method = bytes.left(bytes.indexOf(' '))};
    if (!whole)
        respond(socket, HttpResponse::refusal(431, tr("The request is larger than %1 bytes.").arg(kMaxRequestSize)),
                unread);
    else if (const auto request = parseHttpRequest(bytes))
        route(socket, *request);
    else
        respond(socket, HttpResponse::refusal(400, tr("This is not an HTTP request.")), unread);
}

void Listener::route(MeteredSocket* socket, const HttpRequest& request) {
    if (const auto refusal = rules_.refusalOf(request)) {
        HttpRequest stranger = request;
        stranger.headers.remove("origin");
        return respond(socket, HttpResponse::refusal(403, *refusal), stranger);
    }
    if (request.method != "GET" && request.method != "HEAD")
        return respond(socket, HttpResponse::refusal(405, tr("Only GET and HEAD are served.")), request);
    // The page's scripts are always served, as the page needs them to say that the server is full.
    if (request.path == "/" && viewerCount_ >= options_.maxConnections)
        return respond(socket,
                       HttpResponse::refusal(503, tr("The server is full. You will get in when somebody leaves.")),
                       request);
    if (request.wantsWebSocket())
        return upgrade(socket, request);
    visits_.at(socket).deadline = QDeadlineTimer(options_.stallTime);
    routes_.answer(request, [this, request, alive = QPointer(socket)](HttpResponse response) {
        if (request.path == "/" && request.cookie(kBrowserCookie).isEmpty())
            response.cookie = kBrowserCookie + ('=' + randomToken());
        if (alive)
            respond(alive, std::move(response), request);
    });
}

void Listener::upgrade(MeteredSocket* socket, const HttpRequest& request) {
    const std::optional<Subscription> subscription = Subscription::of(request);
    if (request.path != "/")
        return respond(socket, HttpResponse::refusal(404, tr("The stream is at /.")), request);
    if (!request.isSoundUpgrade())
        return respond(socket, HttpResponse::refusal(400, tr("This is not a WebSocket handshake of version 13.")),
                       request);
    if (!subscription)
        return respond(
            socket,
            HttpResponse::refusal(400, tr("format: float32, json, compact. units: matter, si. place: origin, centre.")),
            request);
    visits_.at(socket).upgrade = subscription;
    visits_.at(socket).browser = request.cookie(kBrowserCookie);
    ++viewerCount_;
    // The connection goes through a child, as a QWebSocket that is destroyed first disconnects every signal of its
    // socket.
    connect(new QObject(socket), &QObject::destroyed, this, [this] { --viewerCount_; });
    upgrader_.handleConnection(socket);
}

void Listener::respond(MeteredSocket* socket, HttpResponse response, const HttpRequest& request) {
    if (socket->state() != QAbstractSocket::ConnectedState)
        return;
    if (response.status != 200 && request.wantsPage())
        response = response.asPage();
    connect(socket, &QTcpSocket::bytesWritten, this, [this, socket] { sendMore(socket); });
    socket->write(response.head(request.headers.value("origin")));
    if (request.method != "HEAD")
        visits_.at(socket).body = response.body;
    sendMore(socket);
}

void Listener::sendMore(MeteredSocket* socket) {
    Visit& visit = visits_.at(socket);
    visit.deadline = QDeadlineTimer(options_.stallTime);
    visit.grace = QDeadlineTimer(kDownloadGrace);
    if (socket->state() != QAbstractSocket::ConnectedState || socket->bytesToWrite() >= kBodyPiece)
        return;
    const qsizetype size = std::min(kBodyPiece, visit.body.size() - visit.sent);
    socket->write(visit.body.constData() + visit.sent, size);
    visit.sent += size;
    if (visit.sent == visit.body.size())
        socket->disconnectFromHost();
}

void Listener::finishUpgrades() {
    while (QWebSocket* webSocket = upgrader_.nextPendingConnection()) {
        const auto carrier = std::ranges::find_if(visits_, [&](const auto& entry) {
            return entry.second.upgrade && entry.first->peerPort() == webSocket->peerPort() &&
                   entry.first->peerAddress() == webSocket->peerAddress() &&
                   entry.first->localAddress() == webSocket->localAddress();
        });
        if (carrier == visits_.end()) {
            webSocket->deleteLater();
            continue;
        }
        MeteredSocket* socket = carrier->first;
        const Subscription subscription = carrier->second.upgrade.value_or(Subscription());
        const QByteArray browser = carrier->second.browser;
        visits_.erase(carrier);
        disconnect(socket, &QTcpSocket::readyRead, this, nullptr);
        disconnect(socket, &QTcpSocket::disconnected, this, nullptr);
        Q_EMIT subscribed(webSocket, socket, subscription, browser);
    }
}

} // namespace topple
