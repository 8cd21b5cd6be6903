#include "app/window/picture_watcher.h"

#include "io/file_error.h"
#include "io/formats/base/pictures.h"

namespace topple {

PictureWatcher::PictureWatcher(Workspace& workspace, QObject* parent) : QObject(parent), workspace_(workspace) {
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

void PictureWatcher::follow() {
    std::map<QString, Watch> before = std::exchange(watches_, {});
    for (const Image& image : ofKind<Image>(workspace_.design())) {
        const QString& source = image.picture.source;
        if (!source.isEmpty() && !watches_.contains(source))
            watches_[source] =
                before.contains(source) ? before[source] : Watch{FileStamp::of(source), FileStamp::of(source)};
    }
    if (watches_.empty())
        timer_.stop();
    else if (!timer_.isActive())
        timer_.start();
}

void PictureWatcher::look() {
    QStringList changed;
    for (auto& [source, watch] : watches_) {
        const FileStamp now = FileStamp::of(source);
        if (std::exchange(watch.seen, now) == now && now.modified.isValid() && std::exchange(watch.read, now) != now)
            changed << source;
    }
    for (const QString& source : changed)
        reload(source);
}

void PictureWatcher::reload(const QString& source) {
    try {
        const Picture picture = readPictureFile(source);
        workspace_.edit(tr("Reload Picture"), [&](Draft& draft) {
            for (const Image& image : ofKind<Image>(draft.base())) {
                if (image.picture.source == source)
                    draft.change(image.id, [&](Image& changed) { changed.show(picture); });
            }
        });
    } catch (const FileError& error) {
        Q_EMIT workspace_.refused(tr("The picture stays as it was. %1").arg(error.lines().constFirst()));
    }
}

} // namespace topple
