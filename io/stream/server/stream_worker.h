#pragma once

#include "io/stream/server/listener.h"
#include "io/stream/server/relay_publisher.h"
#include "io/stream/server/subscriber.h"

#include <QTimer>

namespace topple {

/// Runs on the sockets' thread, where it takes the simulation's frames and passes them to the viewers and the relay.
class StreamWorker : public QObject {
    Q_OBJECT

public:
    StreamWorker(Simulation& simulation, const StreamOptions& options);

    Listener& listener() { return listener_; }
    Audience& audience() { return audience_; }
    void setGrabsAllowed(bool allowed);
    void setPlayAllowed(bool allowed);
    void setCopiesAllowed(bool allowed);
    void setCamera(const Bounds& camera) { presentation_.camera = camera; }
    void setScribbles(std::vector<Trail> scribbles) { presentation_.scribbles = std::move(scribbles); }
    /// Disconnects the viewer, and refuses its browser from then on.
    void drop(std::uint32_t viewer);
    /// An empty address stops publishing.
    void publishTo(const QUrl& url);

Q_SIGNALS:
    /// Is emitted a few times a second.
    void reported(const topple::StreamStatus& status);

private:
    void admit(QWebSocket* webSocket, MeteredSocket* socket, Subscription subscription, const QByteArray& browser);
    bool isStepDue(double now) const;
    void takeFrame(double now);
    void tick();
    void checkUp();

    Simulation& simulation_;
    std::chrono::milliseconds stallTime_;
    Presentation presentation_;
    Audience audience_;
    Listener listener_;
    MessageCache messages_;
    std::vector<std::unique_ptr<Subscriber>> subscribers_;
    std::set<QByteArray> droppedBrowsers_;
    std::unique_ptr<RelayPublisher> relay_;

    QElapsedTimer clock_;
    QTimer frameTimer_;
    QTimer checkTimer_;
    FramePtr lastFrame_;
    double frameInterval_; ///< This and the next two members are in milliseconds.
    double lastFrameAt_ = 0;
    double nextFrameFrom_ = 0;
};

} // namespace topple
