#include "app/window/file_controller.h"

#include "app/window/allowed_files.h"
#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "io/formats/saving.h"
#include "io/formats/slide_files.h"
#include "io/platform.h"
#include "model/edit/shapes/sketching.h"
#include "model/scene/structure.h"
#include "widgets/canvas/canvas.h"
#include "widgets/common/background.h"
#include "widgets/common/notice_bar.h"
#include "widgets/common/save_dialog.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPointer>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QSettings>

namespace topple {
namespace {

constexpr qsizetype kRecentFileCount = 10;
/// A message box puts further lines under its details.
constexpr qsizetype kShownLines = 6;

void rememberRecent(const QString& path) {
    const QFileInfo file(path);
    QStringList recent = FileController::recentFiles();
    recent.removeAll(file.absoluteFilePath());
    recent.prepend(file.absoluteFilePath());
    QSettings settings;
    settings.setValue("recentFiles", recent.mid(0, kRecentFileCount));
    settings.setValue("folder", file.absolutePath());
}

QString lastFolder() {
    return QSettings().value("folder", QDir::homePath()).toString();
}

/// A message box whose text stays text.
class PlainQuestion : public QMessageBox {
public:
    PlainQuestion(QWidget& parent, const QString& title, const QString& text, StandardButtons buttons)
        : QMessageBox(QMessageBox::Warning, title, {}, buttons, &parent) {
        setTextFormat(Qt::PlainText);
        setText(text);
    }
};

} // namespace

QString sceneNameOf(const QString& path) {
    QString name = QFileInfo(path).fileName();
    for (const QString& suffix : {QStringLiteral(".json"), QStringLiteral(".topple")}) {
        if (name.endsWith(suffix, Qt::CaseInsensitive))
            name.chop(suffix.size());
    }
    return name;
}

FileController::FileController(Workspace& workspace, QWidget& window, Canvas& canvas, NoticeBar& notice)
    : workspace_(workspace), window_(window), canvas_(canvas), notice_(notice), autosave_(workspace),
      pictures_(workspace, *this, notice), name_(tr("Untitled")) {
    connect(&workspace.document(), &Document::opened, this, [this] {
        lastExport_.reset();
        saved_ = false;
        Q_EMIT lastExportChanged();
    });
    watch_.callOnTimeout(this, &FileController::offerReload);
    watch_.start(kFileWatchMilliseconds);
    connect(&autosave_, &Autosave::failed, this, [this](const QString& reason) {
        notice_.post(NoticeBar::Tone::Warning, tr("Unsaved work is not being backed up in full. %1").arg(reason));
    });
}

QStringList FileController::recentFiles() {
    return QSettings().value("recentFiles").toStringList();
}

void FileController::setFile(const Origin& origin, const QString& name) {
    path_ = origin.path;
    stamp_ = origin.stamp;
    name_ = name;
    autosave_.setOrigin(origin);
    Q_EMIT nameChanged();
}

void FileController::showError(const QString& title, const QStringList& lines) {
    auto* box =
        new PlainQuestion(window_, title, title + "\n\n" + lines.mid(0, kShownLines).join('\n'), QMessageBox::Ok);
    if (lines.size() > kShownLines)
        box->setDetailedText(lines.join('\n'));
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

bool FileController::attempt(const QString& label, const QString& failureTitle, const std::function<void()>& work,
                             Progress* progress) {
    const QScopedValueRollback busy(isBusy_, true);
    return succeeds(failureTitle, [&] { runInBackground(&window_, label, work, progress); });
}

bool FileController::succeeds(const QString& failureTitle, const std::function<void()>& work) {
    const QStringList failure = failureOf(work);
    if (!failure.isEmpty())
        showError(failureTitle, failure);
    return failure.isEmpty();
}

void FileController::commitTyping() {
    // Fields and cells hand over what was typed when they lose the focus.
    const QPointer<QWidget> field = window_.focusWidget();
    if (!qobject_cast<QLineEdit*>(field) && !qobject_cast<QPlainTextEdit*>(field))
        return;
    field->clearFocus();
    if (field && field->isVisible())
        field->setFocus();
}

bool FileController::mayDiscard() {
    commitTyping();
    if (!workspace_.document().isModified())
        return true;
    const int answer = PlainQuestion(window_, tr("Unsaved changes"), tr("Save the changes to \"%1\"?").arg(name_),
                                     QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel)
                           .exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool FileController::mayClose() {
    if (!mayDiscard())
        return false;
    autosave_.discard();
    return true;
}

void FileController::newScene() {
    if (!mayDiscard())
        return;
    notice_.hide();
    workspace_.open({freshScene()});
    folder_.clear();
    setFile({}, tr("Untitled"));
}

void FileController::show(const SceneFile& file, const Origin& origin, const QString& name) {
    notice_.hide();
    workspace_.open(file);
    folder_ = folderOfScene(origin.path);
    setFile(origin, name);
}

void FileController::offerReload() {
    const FileStamp now = path_.isEmpty() || isBusy_ ? stamp_ : FileStamp::of(path_);
    if (now == stamp_ || !now.modified.isValid() || std::exchange(offeredStamp_, now) == now)
        return;
    notice_.offer(tr("Another program has changed %1.").arg(QFileInfo(path_).fileName()), tr("Reload"),
                  [this] { open(QString(path_)); });
}

const Reader* FileController::load(const QString& path, const QString& folder) {
    ReadResult result;
    if (!attempt(tr("Opening %1…").arg(QFileInfo(path).fileName()), tr("The file cannot be opened"),
                 [&, access = rememberedAccess()] { result = readSceneFile(path, {}, access, folder); }))
        return nullptr;

    workspace_.open(std::move(result.file));
    folder_ = folder;
    notice_.hide();
    pictures_.show(tr("Opened as %1, with some changes or doubts").arg(result.format->title()), result.report,
                   result.pendingPictures, folder);
    return result.format;
}

bool FileController::open(const QString& path) {
    if (!mayDiscard())
        return false;
    const Origin origin = Origin::of(path); // Taken first, so that a change during the reading is noticed.
    const Reader* format = load(path, folderOfScene(path));
    if (!format)
        return false;
    setFile(format == &nativeFormat() ? origin : Origin(), sceneNameOf(path));
    rememberRecent(path);
    return true;
}

bool FileController::mayReadSlides(const std::vector<Slide>& slides) {
    const FileAccess access = rememberedAccess();
    QStringList barred;
    for (const Slide& slide : slides) {
        if (!mayReadSlide(slide.file, folder_, access))
            barred << slide.file;
    }
    barred.removeDuplicates();
    if (barred.isEmpty())
        return true;
    PlainQuestion question(window_, tr("Slides from elsewhere"),
                           tr("This scene's slides name files outside its folder. Open and show them?\n\n%1")
                               .arg(barred.mid(0, kShownLines).join('\n')),
                           QMessageBox::Open | QMessageBox::Cancel);
    if (barred.size() > kShownLines) {
        question.setInformativeText(tr("And %L1 more.").arg(barred.size() - kShownLines));
        question.setDetailedText(barred.join('\n'));
    }
    question.button(QMessageBox::Open)->setText(tr("&Allow"));
    question.setDefaultButton(QMessageBox::Cancel);
    if (question.exec() != QMessageBox::Open)
        return false;
    std::ranges::for_each(barred, rememberAllowed);
    return true;
}

bool FileController::openExample(const QString& path) {
    if (!mayDiscard() || !load(path, {}))
        return false;
    setFile({}, workspace_.design().view.title);
    return true;
}

bool FileController::offerRecovery() {
    while (const auto abandoned = RecoveryFile::findAbandoned()) {
        const Origin origin = abandoned->origin();
        const QString name = origin.path.isEmpty() ? tr("Untitled") : sceneNameOf(origin.path);
        PlainQuestion question(
            window_, tr("Recover unsaved work"),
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

bool FileController::write(const QString& path, const Format& format, const std::function<SceneFile(SceneFile)>& shape,
                           const FormatOptions& options) {
    SceneFile file = workspace_.file();
    if (const auto area = canvas_.chosenArea(); area && &format == &nativeFormat())
        file.design.view.area = area;
    std::future<Moment> moment = workspace_.moment();
    Report report;
    const bool written = attempt(tr("Saving %1…").arg(QFileInfo(path).fileName()), tr("The file cannot be saved"), [&] {
        if (Moment present = moment.get(); present.step > 0)
            file.moment = std::move(present);
        writeFile(path, bytesToSaveAt(path, shape(std::move(file)), format, options, report));
    });
    if (const QStringList notes = report.lines(); written && !notes.isEmpty())
        notice_.post(NoticeBar::Tone::Warning, tr("Exported, but %1 cannot hold all of it exactly").arg(format.title()),
                     notes);
    else if (written)
        notice_.flash(NoticeBar::Tone::Information, tr("Saved %1").arg(QFileInfo(path).fileName()));
    return written;
}

bool FileController::mayOverwriteOwnFile() {
    if (!QFile::exists(path_) || FileStamp::of(path_) == stamp_)
        return true;
    PlainQuestion question(
        window_, tr("The file has changed"),
        tr("\"%1\" was changed by another program after it was opened here. Overwrite those changes?")
            .arg(QFileInfo(path_).fileName()),
        QMessageBox::Save | QMessageBox::Cancel);
    question.button(QMessageBox::Save)->setText(tr("&Overwrite"));
    question.setDefaultButton(QMessageBox::Cancel);
    return question.exec() == QMessageBox::Save;
}

bool FileController::save() {
    commitTyping();
    if (path_.isEmpty())
        return saveAs(askWhereToSave(tr("Save"), tr("Topple scenes"), "topple.json"));
    return mayOverwriteOwnFile() && saveAs(path_);
}

bool FileController::saveAs(const QString& path) {
    const std::uint64_t revision = workspace_.document().revision();
    if (path.isEmpty() || !write(path, nativeFormat(), std::identity()))
        return false;
    workspace_.document().markSaved(revision);
    saved_ = true;
    // What the scene could show from its old folder, it can still show from its new one.
    for (const Slide& slide : workspace_.design().view.slides) {
        if (liesWithin(slide.file, folder_) && !liesWithin(slide.file, folderOfScene(path)))
            rememberAllowed(slide.file);
    }
    folder_ = folderOfScene(path);
    setFile(Origin::of(path), sceneNameOf(path));
    rememberRecent(path);
    return true;
}

bool FileController::saveDesignOnly(const QString& path) {
    if (path.isEmpty() ||
        !write(path, nativeFormat(), [](const SceneFile& file) { return SceneFile{file.design, {}, file.snapshots}; }))
        return false;
    if (QFileInfo(path) == QFileInfo(path_)) {
        workspace_.document().markSaved(workspace_.document().revision());
        setFile(Origin::of(path_), QString(name_));
    }
    return true;
}

bool FileController::askToExport(const Format& format, bool selectionOnly) {
    ExportJob job{.format = &format, .fromStart = selectionOnly};
    if (selectionOnly)
        job.items = workspace_.selected().refs();
    if (!askHowToExport(&window_, job, workspace_.design(), workspace_.frame()->step > 0))
        return false;
    job.path = askWhereToSave(tr("Export"), format.title(), format.id() + ".json",
                              selectionOnly ? tr("-selection") : QString());
    return !job.path.isEmpty() && exportScene(job);
}

bool FileController::exportScene(const ExportJob& job) {
    commitTyping();
    const auto shape = [&](SceneFile file) {
        if (job.fromStart)
            file.moment.reset();
        return job.items.empty() ? file : SceneFile{excerpt(sceneAsSaved(file), job.items)};
    };
    if (platform::isSameFile(job.path, path_)) {
        showError(tr("The scene cannot be exported"), {tr("That would replace its own file. Choose another name.")});
        return false;
    }
    if (!write(job.path, *job.format, shape, job.options))
        return false;
    lastExport_ = job;
    Q_EMIT lastExportChanged();
    return true;
}

bool FileController::exportPicture(const QString& path, const QByteArray& bytes) {
    if (!path.isEmpty() && namesPictureFile(workspace_.design(), folder_, path)) {
        showError(tr("The picture cannot be saved"),
                  {tr("That would replace a picture of the scene. Choose another name.")});
        return false;
    }
    return !path.isEmpty() && attempt(tr("Saving %1…").arg(QFileInfo(path).fileName()),
                                      tr("The picture cannot be saved"), [&] { writeFile(path, bytes); });
}

bool FileController::applyStateFrom(const QString& path) {
    if (path.isEmpty())
        return false;
    // A state most likely comes from the game that the scene was exported to.
    const FormatOptions options = lastExport_ ? lastExport_->options : FormatOptions();
    Report report;
    bool applied = false;
    const auto apply = [&](const QByteArray& bytes) {
        applied = workspace_.edit(tr("Apply State"), [&](Draft& draft) { applyState(bytes, options, draft, report); });
    };
    if (succeeds(tr("The state cannot be applied"), [&] { withFileContents(path, apply); }) && applied &&
        !report.empty())
        notice_.post(NoticeBar::Tone::Warning, tr("Applied the state, but not all of it fitted"), report.lines());
    return applied;
}

QString FileController::askWhereToSave(const QString& title, const QString& filter, const QString& suffix,
                                       const QString& tag) {
    commitTyping();
    const QString name = QString(name_).replace('/', '-') + tag + '.' + suffix;
    return askForSavePath(&window_, title, QDir(lastFolder()).filePath(name), filter, suffix);
}

QString FileController::askWhatToOpen(const QString& title, const QString& patterns) {
    return QFileDialog::getOpenFileName(&window_, title, lastFolder(),
                                        tr("Supported files (*.json *.rube %1);;All files (*)").arg(patterns));
}

} // namespace topple
