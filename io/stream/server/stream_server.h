#pragma once

#include "io/stream/stream_options.h"
#include "io/stream/stream_status.h"
#include "model/scene/trail.h"

#include <QThread>
#include <QUrl>

#include <memory>

namespace topple {

class Hub;
class Simulation;
class Workspace;

/// Why sharing cannot start, in words for the user.
struct StreamError {
    QString message;
};

/// Serves the viewer and the streams of a simulation for as long as it lives, on a thread of its own. The simulation
/// must outlive it. Every function returns at once.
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
    void setPresenterView(const Bounds& view);
    void setScribbles(const std::vector<Trail>& scribbles);
    /// Lets viewers work the controls that are open to them. The workspace is the simulation's, and on this thread.
    void passControlsTo(Workspace& workspace);
    void dropViewer(std::uint32_t id);
    /// Also sends the stream to a relay; an empty address stops that. Throws StreamError for one that is no relay's.
    void publishTo(const QUrl& url);

Q_SIGNALS:
    /// A few times a second.
    void statusChanged();

private:
    void stopThread();

    QThread thread_;
    Hub* hub_ = nullptr; ///< Lives and dies on the thread.
    QUrl link_;
    QUrl publicLink_;
    StreamStatus status_;
};

} // namespace topple
