#include "io/stream/server/moment_publisher.h"

#include "io/stream/server/relay_requests.h"

#include <QNetworkReply>
#include <QPointer>

namespace topple {

MomentPublisher::MomentPublisher(const QUrl& url, HttpRoutes& routes)
    : url_(relayRouteOf(url, "/moment")), routes_(routes) {
    prepareForRelay(network_);
}

void MomentPublisher::poll() {
    if (std::exchange(isBusy_, true))
        return;
    QNetworkReply* reply = network_.get(QNetworkRequest(url_));
    connect(reply, &QNetworkReply::finished, this, [this, reply] {
        reply->deleteLater();
        isBusy_ = subscribersIn(QString::fromLatin1(reply->read(4096))).value_or(0) > 0;
        if (isBusy_)
            routes_.answerWithMoment([alive = QPointer(this)](const HttpResponse& moment) {
                if (alive)
                    alive->post(moment);
            });
    });
}

void MomentPublisher::post(const HttpResponse& moment) {
    isBusy_ = moment.status == 200;
    if (!isBusy_)
        return;
    QNetworkRequest request(url_);
    request.setHeader(QNetworkRequest::ContentTypeHeader, moment.type);
    QNetworkReply* reply = network_.post(request, moment.body);
    connect(reply, &QNetworkReply::finished, this, [this, reply] {
        reply->deleteLater();
        isBusy_ = false;
    });
}

} // namespace topple
