#pragma once

#include "io/attach/game_feed.h"
#include "io/attach/game_link.h"

#include <QSet>

namespace topple {

struct AttachOptions {
    QString address;
    Scene design; ///< It gives the shapes, and the frames a second, unless the game has a probe.
    double pixelsPerMetre = kDefaultPixelsPerMetre;
};

/// Follows a running game. It sends the game nothing but what it is asked to.
class AttachedGame : public QObject {
    Q_OBJECT

public:
    /// Throws FileError.
    explicit AttachedGame(const AttachOptions& options);

    const GameLink& link() const { return link_; }
    GameFeed& feed() { return feed_; }
    bool takesOrders() const { return link_.isConnected() && feed_.hasProbe(); }

    // These three need a game that takes orders.
    void setPaused(bool isPaused) { link_.send(isPaused ? R"({"pause": true})" : R"({"pause": false})"); }
    void step() { link_.send(R"({"step": 1})"); }
    void sendState(const WorldState& state) {
        warnings_.clear(); // The answer is news.
        link_.send(feed_.stateMessage(state));
    }

Q_SIGNALS:
    /// The feed's design may have changed with the frame.
    void frameArrived(const topple::RecordedFramePtr& frame);
    /// The connection came or went, or the probe has spoken.
    void statusChanged();
    /// A fault that frames keep having is told only once.
    void warned(const QString& text);

private:
    void take(const QByteArray& message, bool isText);
    void warnOnce(const QString& text);

    GameLink link_;
    GameFeed feed_;
    QSet<QString> warnings_;
};

} // namespace topple
