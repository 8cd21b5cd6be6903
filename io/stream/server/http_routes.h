#pragma once

#include "io/stream/audience_copy.h"
#include "io/stream/server/http.h"
#include "model/workspace/simulation.h"

#include <QThreadPool>

#include <deque>
#include <functional>

namespace topple {

class Format;

/// What plain HTTP requests get: the viewer's files, the scene and its pictures.
class HttpRoutes : public QObject {
    Q_OBJECT

public:
    using Reply = std::function<void(const HttpResponse&)>;

    HttpRoutes(const Simulation& simulation, QByteArray token);
    ~HttpRoutes() override;

    /// Whether /scene.json is the whole scene, in place of the audience's copy.
    void setCopiesAllowed(bool allowed) { copiesAllowed_ = allowed; }
    /// Replies at once or later, on this object's thread.
    void answer(const HttpRequest& request, const Reply& reply);
    /// Call a few times a second. True if downloads wait for earlier ones to let go of their memory.
    bool checkUp();

private:
    /// Everyone who waits for one format shares one writing of the scene.
    struct Download {
        const Format* format = nullptr;
        std::vector<Reply> replies;
    };

    /// Only what the audience's copy holds; no file is read.
    HttpResponse picture(const QByteArray& key);
    HttpResponse viewerFile(const QByteArray& path) const;
    /// Unless one is being written, or earlier ones hold too much memory.
    void writeNextDownload();

    const Simulation& simulation_;
    QByteArray token_;
    bool copiesAllowed_ = false;
    AudienceCopy copy_;
    Table<Image> images_;
    std::vector<Picture> pictures_; ///< Of those images.
    std::deque<Download> downloads_;
    bool writing_ = false;              ///< The first of them.
    std::vector<QByteArray> handedOut_; ///< Each shares its bytes with the connections that still send it.
    QThreadPool writer_;                ///< A large scene takes seconds, which the stream must not wait for.
};

} // namespace topple
