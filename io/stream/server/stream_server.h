#pragma once

#include "io/stream/stream_options.h"
#include "io/stream/stream_status.h"
#include "model/scene/state/trail.h"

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

    /// Returns the viewer's address, with the token if there is one.
    const QUrl& link() const { return link_; }
    /// Returns the viewer's address through the proxy, or an empty one if there is no proxy.
    const QUrl& publicLink() const { return publicLink_; }
    const StreamStatus& status() const { return status_; }

    /// Viewers only watch until this is set. Clearing it releases every grab.
    void setGrabsAllowed(bool allowed);
    /// Changes StreamOptions::playAllowed.
    void setPlayAllowed(bool allowed);
    /// Sets whether viewers may download the whole scene. They get the audience's copy until this is set.
    void setCopiesAllowed(bool allowed);
    void setPresenterView(const Bounds& view);
    void setScribbles(const std::vector<Trail>& scribbles);
    /// Lets viewers use the controls that are open to them. The workspace must own the simulation and live on this
    /// thread. See Workspace::moveControlForViewer() for `canReset`.
    void passControlsTo(Workspace& workspace, bool canReset = true);
    void dropViewer(std::uint32_t id);
    /// Also sends the stream to a relay, and returns the link for its viewers. The room's token is taken from the
    /// address, or else from the argument, or else made at random. Throws StreamError if the address is not a relay's.
    QUrl publishTo(const QUrl& url, const QByteArray& token = {});

Q_SIGNALS:
    /// Is emitted a few times a second.
    void statusChanged();

private:
    void stopThread();

    QThread thread_;
    StreamWorker* worker_ = nullptr; ///< The worker is made and destroyed on the thread.
    QUrl link_;
    QUrl publicLink_;
    StreamStatus status_;
};

} // namespace topple
