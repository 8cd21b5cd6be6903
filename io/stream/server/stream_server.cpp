#include "io/stream/server/stream_server.h"

#include "io/stream/addresses.h"
#include "io/stream/server/stream_worker.h"
#include "model/workspace/workspace.h"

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
        worker_ = new StreamWorker(simulation, options);
        connect(&thread_, &QThread::finished, worker_, &QObject::deleteLater);
        connect(worker_, &StreamWorker::reported, this, [this](const StreamStatus& status) {
            status_ = status;
            Q_EMIT statusChanged();
        });
        const auto problem = worker_->listener().listen();
        port = worker_->listener().port();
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
    QMetaObject::invokeMethod(worker_, [worker = worker_] { worker->publishTo({}); }, Qt::BlockingQueuedConnection);
    stopThread();
}

void StreamServer::stopThread() {
    thread_.quit();
    thread_.wait();
}

void StreamServer::setGrabsAllowed(bool allowed) {
    QMetaObject::invokeMethod(worker_, [worker = worker_, allowed] { worker->setGrabsAllowed(allowed); });
}

void StreamServer::setPlayAllowed(bool allowed) {
    QMetaObject::invokeMethod(worker_, [worker = worker_, allowed] { worker->setPlayAllowed(allowed); });
}

void StreamServer::setCopiesAllowed(bool allowed) {
    QMetaObject::invokeMethod(worker_, [worker = worker_, allowed] { worker->setCopiesAllowed(allowed); });
}

void StreamServer::setPresenterView(const Bounds& view) {
    QMetaObject::invokeMethod(worker_, [worker = worker_, view] { worker->setCamera(view); });
}

void StreamServer::setScribbles(const std::vector<Trail>& scribbles) {
    QMetaObject::invokeMethod(worker_, [worker = worker_, scribbles] { worker->setScribbles(scribbles); });
}

void StreamServer::passControlsTo(Workspace& workspace, bool canReset) {
    connect(&worker_->audience(), &Audience::controlMoved, &workspace,
            [&workspace, canReset](std::uint64_t sceneNumber, ControlId id, float value) {
                if (sceneNumber == workspace.sceneNumber()) // Another scene may have been opened meanwhile.
                    workspace.moveControlForViewer(id, value, canReset);
            });
}

void StreamServer::dropViewer(std::uint32_t id) {
    QMetaObject::invokeMethod(worker_, [worker = worker_, id] { worker->drop(id); });
}

QUrl StreamServer::publishTo(const QUrl& url, const QByteArray& token) {
    if (const auto problem = problemOfRelayAddress(url))
        throw StreamError{*problem};
    const QUrl room = withRoomToken(url, token.isEmpty() ? randomToken() : token);
    QMetaObject::invokeMethod(worker_, [worker = worker_, room] { worker->publishTo(room); });
    return relayViewerLink(room);
}

} // namespace topple
