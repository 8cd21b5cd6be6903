#include "app/window/files/document_file.h"

#include "app/window/files/picture_offers.h"
#include "app/window/files/remembered_files.h"
#include "app/window/files/task_runner.h"
#include "io/exporters/live_page.h"
#include "io/formats/disk.h"
#include "io/formats/file_access.h"
#include "io/formats/registry.h"
#include "io/formats/saving.h"
#include "model/edit/shapes/sketching.h"
#include "model/workspace/qt_text.h"
#include "widgets/canvas/viewport.h"
#include "widgets/common/notice_bar.h"
#include "widgets/common/plain_text.h"
#include "widgets/common/save_dialog.h"

#include <QDir>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPointer>
#include <QPushButton>

namespace topple {

QString sceneNameOf(const QString& path) {
    QString name = QFileInfo(path).fileName();
    for (const QString& suffix : {QStringLiteral(".json"), QStringLiteral(".topple")}) {
        if (name.endsWith(suffix, Qt::CaseInsensitive))
            name.chop(suffix.size());
    }
    return name;
}

DocumentFile::DocumentFile(Workspace& workspace, const Viewport& viewport, TaskRunner& tasks, NoticeBar& notice,
                           PictureOffers& pictures)
    : workspace_(workspace), viewport_(viewport), tasks_(tasks), notice_(notice), pictures_(pictures),
      autosave_(workspace), name_(tr("Untitled")) {
    connect(&workspace.document(), &Document::opened, this, [this] { saved_ = false; });
    watch_.callOnTimeout(this, &DocumentFile::offerReload);
    watch_.start(kFileWatchMilliseconds);
    const QString warning = tr("Unsaved work is not being backed up in full.");
    connect(&autosave_, &Autosave::failed, this,
            [this, warning](const QString& reason) { notice_.post(NoticeBar::Tone::Warning, warning, {reason}); });
    connect(&autosave_, &Autosave::resumed, this, [this, warning] { notice_.withdraw(warning); });
}

void DocumentFile::setFile(const Origin& origin, const QString& name) {
    origin_ = origin;
    name_ = name;
    autosave_.setOrigin(origin);
    Q_EMIT nameChanged();
}

void DocumentFile::commitTyping() {
    // Fields and cells commit what was typed when they lose the focus.
    const QPointer<QWidget> field = tasks_.window().focusWidget();
    if (!qobject_cast<QLineEdit*>(field) && !qobject_cast<QPlainTextEdit*>(field))
        return;
    field->clearFocus();
    if (field && field->isVisible())
        field->setFocus();
}

bool DocumentFile::mayDiscard() {
    commitTyping();
    if (!workspace_.document().isModified())
        return true;
    const int answer =
        PlainMessageBox(&tasks_.window(), tr("Unsaved changes"), tr("Save the changes to \"%1\"?").arg(name_),
                        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel)
            .exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool DocumentFile::mayClose() {
    if (!mayDiscard())
        return false;
    autosave_.discard();
    return true;
}

void DocumentFile::newScene() {
    if (!mayDiscard())
        return;
    notice_.hide();
    workspace_.open({freshScene()});
    folder_.clear();
    setFile({}, tr("Untitled"));
}

void DocumentFile::show(const SceneFile& file, const Origin& origin, const QString& name) {
    notice_.hide();
    workspace_.open(file);
    folder_ = folderOfScene(origin.path);
    setFile(origin, name);
}

void DocumentFile::offerReload() {
    const FileStamp now = origin_.path.isEmpty() || tasks_.isBusy() ? origin_.stamp : FileStamp::of(origin_.path);
    if (now == origin_.stamp || !now.modified.isValid() || std::exchange(offeredStamp_, now) == now)
        return;
    notice_.offer(tr("Another program has changed %1.").arg(QFileInfo(origin_.path).fileName()), tr("Reload"),
                  [this] { open(QString(origin_.path)); });
}

const Format* DocumentFile::load(const QString& path, const QString& folder) {
    ReadResult result;
    const Scene open = workspace_.design();
    if (!tasks_.runInBackground(
            tr("Opening %1…").arg(QFileInfo(path).fileName()), tr("The file cannot be opened"),
            [&, access = rememberedAccess()] { result = readSceneFile(path, {.openScene = &open}, access, folder); }))
        return nullptr;

    result.file.design.view.gameUnits |= result.format == &matterFormat() || result.format == &matterArrayFormat();
    workspace_.open(std::move(result.file));
    folder_ = folder;
    notice_.hide();
    pictures_.show(tr("Opened as %1, with some changes or warnings").arg(result.format->title), result.report,
                   result.pendingPictures, folder);
    return result.format;
}

bool DocumentFile::open(const QString& path) {
    if (!mayDiscard())
        return false;
    const Origin origin = Origin::of(path); // The stamp is taken first, so that a change while reading is noticed.
    const Format* format = load(path, folderOfScene(path));
    if (!format)
        return false;
    setFile(format == &nativeFormat() ? origin : Origin(), sceneNameOf(path));
    rememberRecent(path);
    return true;
}

bool DocumentFile::openExample(const QString& path) {
    if (!mayDiscard() || !load(path, {}))
        return false;
    setFile({}, toQt(workspace_.design().view.title));
    return true;
}

bool DocumentFile::offerRecovery() {
    while (const auto abandoned = RecoveryFile::findAbandoned()) {
        const Origin origin = abandoned->origin();
        const QString name = origin.path.isEmpty() ? tr("Untitled") : sceneNameOf(origin.path);
        PlainMessageBox question(
            &tasks_.window(), tr("Recover unsaved work"),
            tr("Topple ended unexpectedly while \"%1\" had unsaved changes. They were kept, as of %2.")
                .arg(name, QLocale().toString(abandoned->time(), QLocale::ShortFormat)),
            QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel);
        question.button(QMessageBox::Open)->setText(tr("&Recover"));
        question.button(QMessageBox::Discard)->setText(tr("&Discard"));
        question.button(QMessageBox::Cancel)->setText(tr("Ask &Next Time"));
        question.setDefaultButton(QMessageBox::Open);
        const int answer = question.exec();
        if (answer == QMessageBox::Discard) {
            abandoned->remove();
            if (QFile::exists(abandoned->scenePath()))
                return false;
            continue;
        }
        if (answer != QMessageBox::Open || !load(abandoned->scenePath(), folderOfScene(origin.path)))
            return false;
        setFile(origin, name);
        workspace_.document().markModified();
        if (autosave_.flush())
            abandoned->remove();
        return true;
    }
    return false;
}

bool DocumentFile::write(const QString& path, const Format& format, const std::function<SceneFile(SceneFile)>& select,
                         const FormatOptions& options) {
    SceneFile file = workspace_.file();
    const bool isPage = &format == &livePageFormat();
    if (const auto area = viewport_.chosenArea(); area && (&format == &nativeFormat() || isPage))
        file.design.view.area = area;
    std::future<Moment> moment = workspace_.moment();
    auto recording = workspace_.simulation().recordedFrames();
    Report report;
    const bool written =
        tasks_.runInBackground(tr("Saving %1…").arg(QFileInfo(path).fileName()), tr("The file cannot be saved"), [&] {
            file.recording = recording.get();
            if (Moment present = moment.get(); present.step > 0)
                file.moment = std::move(present);
            writeFile(path, bytesToSaveAt(path, select(std::move(file)), format, options, report));
        });
    if (const QStringList notes = toQt(report.lines()); written && !notes.isEmpty())
        notice_.post(NoticeBar::Tone::Warning,
                     &format == &nativeFormat() ? tr("Saved, with notes")
                     : isPage                   ? tr("Exported. The page holds some things that it does not show")
                              : tr("Exported, but %1 cannot hold all of it exactly").arg(format.title),
                     notes);
    else if (written)
        notice_.flash(NoticeBar::Tone::Information, tr("Saved %1").arg(QFileInfo(path).fileName()));
    return written;
}

bool DocumentFile::mayOverwriteOwnFile() {
    if (!QFile::exists(origin_.path) || FileStamp::of(origin_.path) == origin_.stamp)
        return true;
    PlainMessageBox question(
        &tasks_.window(), tr("The file has changed"),
        tr("\"%1\" was changed by another program after it was opened here. Overwrite those changes?")
            .arg(QFileInfo(origin_.path).fileName()),
        QMessageBox::Save | QMessageBox::Cancel);
    question.button(QMessageBox::Save)->setText(tr("&Overwrite"));
    question.setDefaultButton(QMessageBox::Cancel);
    return question.exec() == QMessageBox::Save;
}

bool DocumentFile::save() {
    commitTyping();
    if (origin_.path.isEmpty() || !QFileInfo(origin_.path).dir().exists()) // Its folder may have been moved.
        return saveAs(askWhereToSave(tr("Save"), tr("Topple scenes"), "topple.json"));
    return mayOverwriteOwnFile() && saveAs(origin_.path);
}

bool DocumentFile::saveAs(const QString& path) {
    const std::uint64_t revision = workspace_.document().revision();
    const auto select = [view = workspace_.design().view](SceneFile file) {
        if (view.designOnly) {
            file.moment.reset();
            file.design.view.area = view.area;
        }
        return file;
    };
    if (path.isEmpty() || !write(path, nativeFormat(), select))
        return false;
    workspace_.document().markSaved(revision);
    saved_ = true;
    // Slides in the old folder stay allowed, although they lie outside the new one.
    for (const Slide& slide : workspace_.design().view.slides) {
        if (liesWithin(toQt(slide.file), folder_) && !liesWithin(toQt(slide.file), folderOfScene(path)))
            rememberAllowed(toQt(slide.file));
    }
    folder_ = folderOfScene(path);
    setFile(Origin::of(path), sceneNameOf(path));
    rememberRecent(path);
    return true;
}

void DocumentFile::setSavesDesignOnly(bool isOn) {
    workspace_.edit(tr("Save the Design Only"), [&](Draft& draft) {
        draft.scene.view.designOnly = isOn;
        if (const auto area = viewport_.chosenArea(); area && isOn)
            draft.scene.view.area = area;
    });
}

QString DocumentFile::askWhereToSave(const QString& title, const QString& filter, const QString& suffix,
                                     const QString& tag) {
    commitTyping();
    const QString name = QString(name_).replace('/', '-') + tag + '.' + suffix;
    return askForSavePath(&tasks_.window(), title, QDir(lastFolder()).filePath(name), filter, suffix);
}

} // namespace topple
