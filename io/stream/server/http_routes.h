#pragma once

#include "io/stream/audience_copy.h"
#include "io/stream/server/http.h"
#include "model/workspace/simulation.h"

#include <QThreadPool>

#include <deque>
#include <functional>

namespace topple {

struct Format;

/// Answers plain HTTP requests for the viewer's files, the runtime, the scene and its pictures.
class HttpRoutes : public QObject {
    Q_OBJECT

public:
    using Reply = std::function<void(const HttpResponse&)>;

    HttpRoutes(Simulation& simulation, QByteArray token);
    ~HttpRoutes() override;

    /// Sets whether /scene.json is the whole scene, in place of the audience's copy, and /moment is served.
    void setCopiesAllowed(bool allowed) { copiesAllowed_ = allowed; }
    /// Replies at once or later, on this object's thread.
    void answer(const HttpRequest& request, const Reply& reply);
    /// Replies as to a request for /moment.
    void answerWithMoment(const Reply& reply);
    /// Call this a few times a second. Returns true if downloads are waiting for earlier ones to free their memory.
    bool checkUp();

private:
    /// All requests that wait for the same format share one download.
    struct Download {
        const Format* format = nullptr; ///< This is null for the moment that a viewer runs on from.
        std::vector<Reply> replies;
    };

    void queueDownload(const Format* format, const Reply& reply);
    /// Serves only pictures that the audience's copy holds, and reads no file.
    HttpResponse picture(const QByteArray& key);
    HttpResponse viewerFile(const QByteArray& path) const;
    /// Does nothing while a download is being written, or while earlier ones hold too much memory.
    void writeNextDownload();

    Simulation& simulation_;
    QByteArray token_;
    bool copiesAllowed_ = false;
    AudienceCopy copy_;
    Table<Image> images_;
    std::vector<Picture> pictures_; ///< The pictures of those images.
    std::deque<Download> downloads_;
    bool writing_ = false;              ///< Whether the first download is being written.
    std::vector<QByteArray> handedOut_; ///< Each shares its bytes with the connections that are still sending it.
    QThreadPool writer_;                ///< Writing a large scene takes seconds, which the stream must not wait for.
};

} // namespace topple
