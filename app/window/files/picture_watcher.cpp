#include "app/window/files/file_stamp.h"
#include "app/window/files/picture_offers.h"
#include "app/window/files/remembered_files.h"
#include "io/file_error.h"
#include "io/formats/base/pictures.h"
#include "io/platform.h"
#include "model/workspace/qt_text.h"
#include "model/workspace/workspace.h"

#include <QTimer>

namespace topple {
namespace {

/// Reads a picture again when its file changes, as an edit that can be undone.
class PictureWatcher : public QObject {
public:
    PictureWatcher(Workspace& workspace, QObject* parent) : QObject(parent), workspace_(workspace) {
        timer_.setInterval(kFileWatchMilliseconds);
        timer_.callOnTimeout(this, &PictureWatcher::look);
        connect(&workspace.document(), &Document::changed, this, [this](const Patch& patch) {
            if (std::ranges::any_of(ofKind<Image>(patch), [](const auto& change) {
                    return !change.before || !change.after || change.before->picture != change.after->picture;
                }))
                follow();
        });
        connect(&workspace.document(), &Document::opened, this, [this] {
            watches_.clear();
            follow();
        });
    }

private:
    void follow() {
        std::map<QString, Watch> before = std::exchange(watches_, {});
        for (const Image& image : ofKind<Image>(workspace_.design())) {
            const QString source = toQt(image.picture.source);
            if (!source.isEmpty() && !watches_.contains(source))
                watches_[source] =
                    before.contains(source) ? before[source] : Watch{FileStamp::of(source), FileStamp::of(source)};
        }
        rememberPictureSources(workspace_.design());
        if (watches_.empty())
            timer_.stop();
        else if (!timer_.isActive())
            timer_.start();
    }

    void look() {
        QStringList changed;
        for (auto& [source, watch] : watches_) {
            const FileStamp now = FileStamp::of(source);
            if (std::exchange(watch.seen, now) == now && now.modified.isValid() &&
                std::exchange(watch.read, now) != now)
                changed << source;
        }
        for (const QString& source : changed)
            reload(source);
    }

    void reload(const QString& source) {
        try {
            if (platform::resolvedPath(source) != source) // The link may lead to a file that the scene is not allowed.
                throw FileError(toStd(source), "has become a link to another file");
            const Picture picture = readPictureFile(source);
            const auto showIt = [&](Scene& scene) {
                for (Image image : Table<Image>(ofKind<Image>(scene))) {
                    if (toQt(image.picture.source) == source && image.picture.key != picture.key) {
                        image.show(picture);
                        ofKind<Image>(scene).put(std::move(image));
                    }
                }
            };
            if (const auto problem = workspace_.document().commitKeepingRedo(tr("Reload Picture"), showIt))
                throw FileError(problem->place, problem->cause);
        } catch (const FileError& error) {
            Q_EMIT workspace_.refused(tr("The picture stays as it was. %1").arg(toQt(error.lines()).constFirst()));
        }
    }

    Workspace& workspace_;
    struct Watch {
        FileStamp read;
        /// The stamp at the last poll. A file that is still being written is not read until it stops changing.
        FileStamp seen;
    };
    std::map<QString, Watch> watches_;
    QTimer timer_;
};

} // namespace

void watchPictures(Workspace& workspace, QObject* owner) {
    new PictureWatcher(workspace, owner);
}

} // namespace topple
