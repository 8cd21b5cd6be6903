#pragma once

#include "io/stream/server/http_routes.h"

#include <QNetworkAccessManager>
#include <QUrl>

namespace topple {

/// Gives the present moment to the viewers of a relay who wait for one. Nothing reaches the presenter through a relay,
/// so it asks how many wait, and posts the moment only if any do. The relay does not store it.
class MomentPublisher : public QObject {
    Q_OBJECT

public:
    /// The address is that of the stream's publisher. The routes write the moment, and must outlive this.
    MomentPublisher(const QUrl& url, HttpRoutes& routes);

    /// Call this a few times a second while copies are allowed.
    void poll();

private:
    void post(const HttpResponse& moment);

    QUrl url_;
    HttpRoutes& routes_;
    QNetworkAccessManager network_;
    bool isBusy_ = false;
};

} // namespace topple
