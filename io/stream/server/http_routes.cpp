#include "io/stream/server/http_routes.h"

#include "io/exporters/page_copy.h"
#include "io/formats/private_paths.h"
#include "io/formats/registry.h"
#include "io/stream/compressed_module.h"
#include "model/workspace/qt_text.h"

#include <QDir>

namespace topple {

namespace {

constexpr std::size_t kMaxWaitingDownloads = 2000;
/// No further copy of the scene is written while the copies being sent take this much memory.
constexpr qsizetype kDownloadMemory = qsizetype{64} << 20;

constexpr const char* kCompressedType = "application/zlib";

HttpResponse sceneResponse(const Format& format, const Frame& frame, bool isWhole) {
    Report report;
    SceneFile file{isWhole ? sceneAt(frame.world->scene, frame.world->moment(frame.step)) : audienceSceneOf(frame)};
    hidePathsForViewers(file.design);
    return {.type = "application/json", .body = format.write(file, {}, report)};
}

HttpResponse momentResponse(const SceneFile& file) {
    Report report;
    return {.type = kCompressedType, .body = compressedForBrowser(writeScene(pageCopyOf(file, report)))};
}

HttpResponse responseOrRefusal(const std::function<HttpResponse()>& make) {
    try {
        HttpResponse response = make();
        response.body.squeeze();
        return response;
    } catch (const std::bad_alloc&) {
        return HttpResponse::refusal(503, tr("There is not enough memory to write the scene."));
    } catch (const FileError& error) {
        return HttpResponse::refusal(500, toQt(error.lines()).join('\n'));
    }
}

} // namespace

HttpRoutes::HttpRoutes(Simulation& simulation, QByteArray token) : simulation_(simulation), token_(std::move(token)) {}

HttpRoutes::~HttpRoutes() {
    writer_.waitForDone();
}

void HttpRoutes::answer(const HttpRequest& request, const Reply& reply) {
    if (request.path == "/picture")
        return reply(picture(request.query.value("key")));
    if (request.path == "/runtime" && !compressedModule().isEmpty())
        return reply({.type = kCompressedType, .body = compressedModule()});
    if (request.path == "/moment")
        return answerWithMoment(reply);
    if (request.path != "/scene.json")
        return reply(viewerFile(request.path));
    const QString id = QString::fromUtf8(request.query.value("format"));
    const Format* format = id.isEmpty() ? &nativeFormat() : findFormat(id);
    if (!format)
        return reply(HttpResponse::refusal(400, tr("There is no scene format of that name.")));
    queueDownload(format, reply);
}

void HttpRoutes::answerWithMoment(const Reply& reply) {
    const auto refusal = [] { return HttpResponse::refusal(403, tr("The presenter does not allow copies.")); };
    if (!copiesAllowed_)
        return reply(refusal());
    // The presenter may think better of it while the moment is written.
    queueDownload(nullptr, [=, this](const HttpResponse& moment) { reply(copiesAllowed_ ? moment : refusal()); });
}

void HttpRoutes::queueDownload(const Format* format, const Reply& reply) {
    // The download that is being written may show the scene from before this request.
    const auto waiting = downloads_.begin() + int(writing_);
    const auto shared = std::ranges::find(waiting, downloads_.end(), format, &Download::format);
    if (shared == downloads_.end()) {
        downloads_.push_back({format, {reply}});
        writeNextDownload();
    } else if (shared->replies.size() < kMaxWaitingDownloads) {
        shared->replies.push_back(reply);
    } else {
        reply(HttpResponse::refusal(503, tr("Too many are waiting for the scene.")));
    }
}

bool HttpRoutes::checkUp() {
    writeNextDownload();
    return !writing_ && !downloads_.empty();
}

void HttpRoutes::writeNextDownload() {
    std::erase_if(handedOut_, [](const QByteArray& body) { return body.isDetached(); });
    qsizetype held = 0;
    for (const QByteArray& body : handedOut_)
        held += body.size();
    if (writing_ || downloads_.empty() || held >= kDownloadMemory)
        return;
    writing_ = true;
    writer_.start([this, format = downloads_.front().format, frame = simulation_.frame(), isWhole = copiesAllowed_] {
        const auto make = [&] {
            return format ? sceneResponse(*format, *frame, isWhole) : momentResponse(simulation_.runningScene().get());
        };
        QMetaObject::invokeMethod(this, [this, response = responseOrRefusal(make)] {
            for (const Reply& reply : downloads_.front().replies)
                reply(response);
            handedOut_.push_back(response.body);
            downloads_.pop_front();
            writing_ = false;
            writeNextDownload();
        });
    });
}

HttpResponse HttpRoutes::picture(const QByteArray& key) {
    const Scene& scene = copy_.of(*simulation_.frame()).world->scene;
    if (!ofKind<Image>(scene).sharesAllWith(images_)) {
        images_ = ofKind<Image>(scene);
        pictures_ = picturesOf(scene);
    }
    const auto found = std::ranges::find(pictures_, toStd(key), &Picture::key);
    if (found == pictures_.end())
        return HttpResponse::refusal(404, tr("The scene has no such picture."));
    return {.type = found->mediaType(), .body = toQtBytes(found->bytes())};
}

HttpResponse HttpRoutes::viewerFile(const QByteArray& path) const {
    static const QMap<QString, QByteArray> types{{"html", "text/html; charset=utf-8"},
                                                 {"js", "text/javascript; charset=utf-8"},
                                                 {"css", "text/css; charset=utf-8"},
                                                 {"svg", "image/svg+xml"}};
    static const QStringList names = QDir(":/viewer").entryList();
    const QString name = path == "/" ? QString("index.html") : QString::fromLatin1(path.mid(1));
    const QByteArray type = types.value(name.section('.', -1));
    QFile file(":/viewer/" + name);
    if (!names.contains(name) || type.isEmpty() || !file.open(QIODevice::ReadOnly))
        return HttpResponse::refusal(
            404, tr("There is nothing at this address. Check the link, or ask the presenter for it again."));

    QByteArray body = file.readAll();
    // Every request needs the token, including the page's requests for its own files.
    if (!token_.isEmpty()) {
        for (const QByteArray suffix : {".js", ".css", ".svg"})
            body.replace(suffix + '"', suffix + "?token=" + token_.toPercentEncoding() + '"');
    }
    return {.type = type, .body = body};
}

} // namespace topple
