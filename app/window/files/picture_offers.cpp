#include "app/window/files/picture_offers.h"

#include "app/window/files/remembered_files.h"
#include "app/window/files/task_runner.h"
#include "model/workspace/qt_text.h"
#include "model/workspace/workspace.h"
#include "widgets/common/notice_bar.h"

#include <QDir>
#include <QFileDialog>
#include <QSettings>

namespace topple {

bool PictureOffers::show(const QString& summary, const Report& report, const std::vector<PendingPicture>& pending,
                         const QString& folder) {
    using enum PendingPicture::Reason;
    QStringList outside;
    for (const PendingPicture& picture : pending) {
        if (picture.reason == Outside)
            outside << picture.path;
    }
    const QString toAllow = outside.isEmpty() ? QString() : folderToAllow(outside, folder);
    std::vector<PendingPicture> chosen;
    std::vector<PendingPicture> rest;
    QStringList paths;
    for (const PendingPicture& picture : pending) {
        const bool isChosen = outside.isEmpty() || (picture.reason == Outside && liesWithin(picture.path, toAllow));
        (isChosen ? chosen : rest).push_back(picture);
        if (isChosen)
            paths << QDir::toNativeSeparators(QDir::cleanPath(picture.path));
    }
    paths.removeDuplicates();
    const QStringList notes = toQt(report.lines());
    const qsizetype missing = missingPictures(workspace_.design()).size();

    if (!outside.isEmpty()) {
        const QString text = paths.size() == 1 ? tr("This scene asks for a picture outside its folder, in %1")
                                               : tr("This scene asks for pictures outside its folder, in %1");
        const auto allow = [=, this] {
            rememberAllowed(toAllow);
            // Permission to read a folder is not yet permission to replace an embedded picture.
            std::vector<PendingPicture> now;
            std::vector<PendingPicture> later = rest;
            for (PendingPicture picture : chosen) {
                picture.reason = Differs;
                (picture.key.isEmpty() ? now : later).push_back(picture);
            }
            take(now, later, folder);
        };
        notice_.offer(text.arg(QDir::toNativeSeparators(toAllow)), tr("Allow Folder"), allow, paths + notes);
    } else if (!chosen.empty()) {
        notice_.offer(
            paths.size() == 1
                ? tr("The file %1 differs from the picture saved in this scene.").arg(QFileInfo(paths[0]).fileName())
                : tr("%L1 files differ from the pictures saved in this scene.").arg(paths.size()),
            paths.size() == 1 ? tr("Use the File") : tr("Use the Files"), [=, this] { take(chosen, {}, folder); },
            paths + notes);
    } else if (missing > 0) {
        notice_.offer(
            missing == 1 ? tr("A picture is missing.") : tr("%L1 pictures are missing.").arg(missing),
            tr("Find in Folder…"), [this] { askToFind(); }, notes);
    } else if (!notes.isEmpty()) {
        notice_.post(NoticeBar::Tone::Warning, summary, notes);
    }
    return !pending.empty() || missing > 0 || !notes.isEmpty();
}

bool PictureOffers::changeImages(const QString& title, const std::function<void(Scene&)>& change) {
    Scene changed = workspace_.design();
    return tasks_.runInBackground(tr("Reading pictures…"), tr("The pictures cannot be read"), [&] {
        change(changed);
    }) && workspace_.edit(title, [&](Draft& draft) { ofKind<Image>(draft.scene) = ofKind<Image>(changed); });
}

void PictureOffers::take(const std::vector<PendingPicture>& chosen, const std::vector<PendingPicture>& rest,
                         const QString& folder) {
    Report report;
    if (changeImages(tr("Read Pictures"), [&](Scene& scene) { takePictures(scene, chosen, report); }))
        show(tr("Some pictures could not be read unchanged"), report, rest, folder);
}

void PictureOffers::askToFind() {
    const QString folder = QFileDialog::getExistingDirectory(notice_.window(), tr("Find Missing Pictures"),
                                                             QSettings().value("folder").toString());
    Report report;
    int count = 0;
    if (folder.isEmpty() ||
        !changeImages(tr("Find Pictures"), [&](Scene& scene) { count = findPictures(scene, folder, report); }))
        return;
    for (const QString& file : missingPictures(workspace_.design()))
        report.add(toStd(file), "is still missing");
    if (!show(tr("Some pictures could not be read unchanged"), report))
        notice_.flash(NoticeBar::Tone::Information,
                      count == 1 ? tr("Found 1 picture") : tr("Found %L1 pictures").arg(count));
}

} // namespace topple
