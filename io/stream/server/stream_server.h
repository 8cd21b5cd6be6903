#pragma once

#include "io/stream/stream_options.h"
#include "io/stream/stream_status.h"
#include "model/scene/trail.h"

#include <QThread>
#include <QUrl>

#include <memory>

namespace topple {

class StreamWorker;
class Simulation;
class Workspace;

/// Why sharing cannot start, in words for the user.
struct StreamError {
    QString message;
};

/// Serves the viewer and the streams of a simulation for as long as it lives, on a thread of its own. The simulation
/// must outlive it. Every function returns at once, but the destructor gives a relay a second to drop the pictures.
class StreamServer : public QObject {
    Q_OBJECT

public:
    /// Throws StreamError.
    StreamServer(Simulation& simulation, StreamOptions options);
    ~StreamServer() override;

    /// The viewer's address, with the token if there is one.
    const QUrl& link() const { return link_; }
    /// The same through the proxy; empty if there is none.
    const QUrl& publicLink() const { return publicLink_; }
    const StreamStatus& status() const { return status_; }

    /// Viewers only watch until this is set. Clearing it makes every hand let go.
    void setGrabsAllowed(bool allowed);
    /// Whether viewers may download the whole scene. They get the audience's copy until this is set.
    void setCopiesAllowed(bool allowed);
    void setPresenterView(const Bounds& view);
    void setScribbles(const std::vector<Trail>& scribbles);
    /// Lets viewers work the controls that are open to them. The workspace is the simulation's, and on this thread.
    /// See Workspace::moveControlForViewer() for `canReset`.
    void passControlsTo(Workspace& workspace, bool canReset = true);
    void dropViewer(std::uint32_t id);
    /// Also sends the stream to a relay, and returns the link for its viewers. The room is that of the token in the
    /// address, or else of the one given here, or else of a random one. Throws StreamError if the address is no
    /// relay's.
    QUrl publishTo(const QUrl& url, const QByteArray& token = {});

Q_SIGNALS:
    /// A few times a second.
    void statusChanged();

private:
    void stopThread();

    QThread thread_;
    StreamWorker* worker_ = nullptr; ///< Lives and dies on the thread.
    QUrl link_;
    QUrl publicLink_;
    StreamStatus status_;
};

} // namespace topple
