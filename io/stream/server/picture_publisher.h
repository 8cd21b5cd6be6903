#pragma once

#include "model/scene/scene.h"

#include <QDeadlineTimer>
#include <QNetworkAccessManager>
#include <QUrl>

#include <map>

namespace topple {

/// Leaves a scene's pictures with a relay, one at a time, so that viewers fetch each once from there.
class PicturePublisher : public QObject {
    Q_OBJECT

public:
    /// The address is that of the stream's publisher.
    explicit PicturePublisher(const QUrl& url);

    void follow(const Scene& scene);
    /// After the relay may have started anew.
    void forget() { due_.clear(); }
    /// Call a few times a second.
    void sendNext();

private:
    QUrl url_;
    QNetworkAccessManager network_;
    Table<Image> images_;
    std::vector<Picture> pictures_;
    std::map<QString, QDeadlineTimer> due_; ///< By key: when it must be sent again.
    bool sending_ = false;
};

} // namespace topple
