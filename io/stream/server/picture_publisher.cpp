#include "io/stream/server/picture_publisher.h"

#include <QNetworkReply>

namespace topple {
namespace {

/// The relay keeps a picture for longer: see resources/relay/nginx.conf.
constexpr std::chrono::minutes kPictureRenewal{20};
constexpr std::chrono::seconds kPictureRetry{10};

} // namespace

PicturePublisher::PicturePublisher(const QUrl& url) : url_(url) {
    url_.setScheme(url.scheme() == "wss" ? "https" : "http");
    url_.setPath(url.path() + "/picture");
    network_.setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy); // The address holds the secret.
    network_.setTransferTimeout();
}

void PicturePublisher::follow(const Scene& scene) {
    if (ofKind<Image>(scene).sharesAllWith(images_))
        return;
    images_ = ofKind<Image>(scene);
    pictures_ = picturesOf(scene);
    sendNext();
}

void PicturePublisher::sendNext() {
    const auto next =
        std::ranges::find_if(pictures_, [this](const Picture& picture) { return due_[picture.key].hasExpired(); });
    if (sending_ || next == pictures_.end())
        return;
    sending_ = true;
    QNetworkRequest request(
        QUrl::fromEncoded(url_.toEncoded() + (url_.hasQuery() ? "&key=" : "?key=") + next->key.toLatin1()));
    request.setHeader(QNetworkRequest::ContentTypeHeader, next->mediaType());
    QNetworkReply* reply = network_.post(request, next->bytes);
    connect(reply, &QNetworkReply::finished, this, [this, reply, key = next->key] {
        due_[key] =
            reply->error() == QNetworkReply::NoError ? QDeadlineTimer(kPictureRenewal) : QDeadlineTimer(kPictureRetry);
        reply->deleteLater();
        sending_ = false;
        sendNext();
    });
}

} // namespace topple
