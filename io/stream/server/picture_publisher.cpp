#include "io/stream/server/picture_publisher.h"

#include "io/stream/compressed_module.h"
#include "io/stream/server/relay_requests.h"
#include "model/workspace/qt_text.h"

#include <QEventLoop>
#include <QNetworkReply>
#include <QTimer>

namespace topple {
namespace {

/// The relay keeps a picture for longer: see resources/relay/nginx.conf.
constexpr std::chrono::minutes kPictureRenewal{5};
constexpr std::chrono::seconds kPictureRetry{10};
constexpr std::chrono::seconds kWithdrawalPatience{1};
/// This sorts after the pictures' keys, which are hexadecimal.
constexpr const char* kRuntimeKey = "runtime";

} // namespace

PicturePublisher::PicturePublisher(const QUrl& url) : url_(relayRouteOf(url, "/picture")) {
    prepareForRelay(network_);
}

void PicturePublisher::follow(const Scene& scene, bool withRuntime) {
    if (std::exchange(withRuntime_, withRuntime) == withRuntime && ofKind<Image>(scene).sharesAllWith(images_))
        return;
    images_ = ofKind<Image>(scene);
    pictures_ = picturesOf(scene);
    if (withRuntime)
        pictures_.push_back({std::make_shared<const Bytes>(toStd(compressedModule())), kRuntimeKey});
    sendNext();
}

void PicturePublisher::forget() {
    for (auto& [key, deadline] : due_)
        deadline = {};
}

QNetworkRequest PicturePublisher::requestFor(const QString& key) const {
    return QNetworkRequest(QUrl::fromEncoded(url_.toEncoded() + "&key=" + key.toLatin1()));
}

void PicturePublisher::sendNext() {
    if (sending_)
        return;
    // The pictures are sorted by their keys.
    const auto unwanted = std::ranges::find_if(due_, [this](const auto& entry) {
        return !std::ranges::binary_search(pictures_, toStd(entry.first), {}, &Picture::key);
    });
    if (unwanted != due_.end())
        return await(network_.deleteResource(requestFor(unwanted->first)),
                     [this, key = unwanted->first](bool) { due_.erase(key); });
    const auto next = std::ranges::find_if(
        pictures_, [this](const Picture& picture) { return due_[toQt(picture.key)].hasExpired(); });
    if (next == pictures_.end()) {
        Q_EMIT settled();
        return;
    }
    QNetworkRequest request = requestFor(toQt(next->key));
    request.setHeader(QNetworkRequest::ContentTypeHeader,
                      next->key == kRuntimeKey ? "application/zlib" : next->mediaType());
    await(network_.post(request, toQtBytes(next->bytes())), [this, key = toQt(next->key)](bool arrived) {
        due_[key] = arrived ? QDeadlineTimer(kPictureRenewal) : QDeadlineTimer(kPictureRetry);
    });
}

void PicturePublisher::await(QNetworkReply* reply, std::function<void(bool)> done) {
    sending_ = true;
    connect(reply, &QNetworkReply::finished, this, [this, reply, done = std::move(done)] {
        done(reply->error() == QNetworkReply::NoError);
        reply->deleteLater();
        sending_ = false;
        sendNext();
    });
}

void PicturePublisher::withdrawAll() {
    if (due_.empty())
        return;
    QEventLoop loop;
    connect(this, &PicturePublisher::settled, &loop, &QEventLoop::quit);
    QTimer::singleShot(kWithdrawalPatience, &loop, &QEventLoop::quit);
    pictures_.clear();
    sendNext();
    loop.exec();
}

} // namespace topple
