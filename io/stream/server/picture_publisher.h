#pragma once

#include "model/scene/scene.h"

#include <QDeadlineTimer>
#include <QNetworkAccessManager>
#include <QUrl>

#include <functional>
#include <map>

namespace topple {

/// Leaves a scene's pictures with a relay, one at a time, so that viewers fetch each once from there.
class PicturePublisher : public QObject {
    Q_OBJECT

public:
    /// The address is that of the stream's publisher.
    explicit PicturePublisher(const QUrl& url);

    /// Pictures that the scene no longer has are taken back.
    void follow(const Scene& scene);
    /// After the relay may have started anew.
    void forget();
    /// Call a few times a second.
    void sendNext();
    /// Takes back every picture, and runs an event loop for a second at most until the relay has answered.
    void withdrawAll();

Q_SIGNALS:
    /// The relay has all that it should, as far as requests have got through.
    void settled();

private:
    QNetworkRequest requestFor(const QString& key) const;
    /// Calls back with whether it went well, and then goes on with the next request.
    void await(QNetworkReply* reply, std::function<void(bool)> done);

    QUrl url_;
    QNetworkAccessManager network_;
    Table<Image> images_;
    std::vector<Picture> pictures_;
    std::map<QString, QDeadlineTimer> due_; ///< For each key that the relay may have: when it is sent again.
    bool sending_ = false;
};

} // namespace topple
