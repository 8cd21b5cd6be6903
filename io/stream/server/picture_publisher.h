#pragma once

#include "model/scene/scene.h"

#include <QDeadlineTimer>
#include <QNetworkAccessManager>
#include <QUrl>

#include <functional>
#include <map>

namespace topple {

/// Uploads a scene's pictures to a relay, one at a time, so that viewers fetch each once from there.
class PicturePublisher : public QObject {
    Q_OBJECT

public:
    /// The address is that of the stream's publisher.
    explicit PicturePublisher(const QUrl& url);

    /// Pictures that the scene no longer has are deleted from the relay. The runtime goes the same way, so that
    /// viewers run the presenter's version of it.
    void follow(const Scene& scene, bool withRuntime);
    /// Forgets what was uploaded. Call this when the relay may have restarted.
    void forget();
    /// Call this a few times a second.
    void sendNext();
    /// Deletes every picture from the relay, and runs an event loop for at most a second until the relay has answered.
    void withdrawAll();

Q_SIGNALS:
    /// Is emitted when no request is left to send.
    void settled();

private:
    QNetworkRequest requestFor(const QString& key) const;
    /// Calls back with whether it went well, and then goes on with the next request.
    void await(QNetworkReply* reply, std::function<void(bool)> done);

    QUrl url_;
    QNetworkAccessManager network_;
    Table<Image> images_;
    bool withRuntime_ = false;
    std::vector<Picture> pictures_;
    /// Holds the time of the next upload for each key that the relay may have.
    std::map<QString, QDeadlineTimer> due_;
    bool sending_ = false;
};

} // namespace topple
