#include "io/stream/server/stream_server.h"

#include "io/stream/addresses.h"
#include "io/stream/server/hub.h"
#include "model/run/workspace.h"

#include <future>

namespace topple {

StreamServer::StreamServer(Simulation& simulation, StreamOptions options) {
    for (QString& origin : options.allowedOrigins) {
        const QString normalised = origin == "*" ? origin : normalisedOrigin(origin);
        if (normalised.isEmpty())
            throw StreamError{tr("\"%1\" is not an origin such as https://example.org.").arg(origin)};
        origin = normalised;
    }
    const bool isPublic = !options.publicAddress.isEmpty();
    if (options.token.isEmpty() && (isPublic || !options.address.isLoopback()))
        options.token = randomToken();
    if (isPublic) {
        publicLink_ = publicViewerLink(options.publicAddress, options.token);
        if (publicLink_.isEmpty())
            throw StreamError{
                tr("\"%1\" is not a public address such as https://demo.example.org/.").arg(options.publicAddress)};
        options.allowedOrigins << normalisedOrigin(publicLink_.toString(QUrl::RemovePath | QUrl::RemoveQuery));
    }

    // GLib's event dispatcher nearly doubles the cost of a viewer. Qt reads this variable when a thread starts, and has
    // no other public way to choose.
    const bool choosesDispatcher = !qEnvironmentVariableIsSet("QT_NO_GLIB") && qputenv("QT_NO_GLIB", "1");
    std::promise<std::optional<QString>> listening;
    auto outcome = listening.get_future();
    quint16 port = 0;
    const auto setUp = [&] {
        auto report = std::move(listening);
        hub_ = new Hub(simulation, options);
        connect(&thread_, &QThread::finished, hub_, &QObject::deleteLater);
        connect(hub_, &Hub::reported, this, [this](const StreamStatus& status) {
            status_ = status;
            Q_EMIT statusChanged();
        });
        const auto problem = hub_->gate().listen();
        port = hub_->gate().port();
        report.set_value(problem);
    };
    connect(&thread_, &QThread::started, this, setUp,
            Qt::ConnectionType(Qt::DirectConnection | Qt::SingleShotConnection));
    thread_.setObjectName("stream");
    thread_.start();
    const std::optional<QString> problem = outcome.get();
    if (choosesDispatcher)
        qunsetenv("QT_NO_GLIB");

    if (problem) {
        stopThread();
        throw StreamError{*problem};
    }
    link_ = viewerLink(options.address, port, options.token);
}

StreamServer::~StreamServer() {
    QMetaObject::invokeMethod(hub_, [hub = hub_] { hub->publishTo({}); }, Qt::BlockingQueuedConnection);
    stopThread();
}

void StreamServer::stopThread() {
    thread_.quit();
    thread_.wait();
}

void StreamServer::setGrabsAllowed(bool allowed) {
    QMetaObject::invokeMethod(hub_, [hub = hub_, allowed] { hub->setGrabsAllowed(allowed); });
}

void StreamServer::setCopiesAllowed(bool allowed) {
    QMetaObject::invokeMethod(hub_, [hub = hub_, allowed] { hub->setCopiesAllowed(allowed); });
}

void StreamServer::setPresenterView(const Bounds& view) {
    QMetaObject::invokeMethod(hub_, [hub = hub_, view] { hub->setCamera(view); });
}

void StreamServer::setScribbles(const std::vector<Trail>& scribbles) {
    QMetaObject::invokeMethod(hub_, [hub = hub_, scribbles] { hub->setScribbles(scribbles); });
}

void StreamServer::passControlsTo(Workspace& workspace, bool canReset) {
    connect(&hub_->audience(), &Audience::controlMoved, &workspace,
            [&workspace, canReset](std::uint64_t sceneNumber, ControlId id, float value) {
                if (sceneNumber == workspace.sceneNumber()) // Another scene may have been opened meanwhile.
                    workspace.moveControlForViewer(id, value, canReset);
            });
}

void StreamServer::dropViewer(std::uint32_t id) {
    QMetaObject::invokeMethod(hub_, [hub = hub_, id] { hub->drop(id); });
}

QUrl StreamServer::publishTo(const QUrl& url, const QByteArray& token) {
    if (const auto problem = problemOfRelayAddress(url))
        throw StreamError{*problem};
    const QUrl room = withRoomToken(url, token.isEmpty() ? randomToken() : token);
    QMetaObject::invokeMethod(hub_, [hub = hub_, room] { hub->publishTo(room); });
    return relayViewerLink(room);
}

} // namespace topple
