// The part of FileController that adds to the open scene.
#include "app/window/file_controller.h"

#include "io/formats/base/pictures.h"
#include "io/formats/picture_files.h"
#include "io/formats/registry.h"
#include "widgets/canvas/insertion.h"
#include "widgets/common/form_dialog.h"
#include "widgets/common/notice_bar.h"

#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QLabel>
#include <QSettings>

namespace topple {
namespace {

/// The size is what the options give now. False if it is cancelled.
bool askForScale(QWidget* parent, const Reader& format, Vec2 size, FormatOptions& options) {
    FormDialog dialog(parent, QObject::tr("Insert %1").arg(format.title()));
    QDoubleSpinBox* scale = dialog.addNumber(QObject::tr("&Scale"), "scale", kLeastViewScale, kMostViewScale,
                                             QObject::tr(" pixels to the metre"));
    QLabel* result = dialog.add(QObject::tr("Size"), "size", new QLabel);
    QObject::connect(
        scale, &QDoubleSpinBox::valueChanged, result,
        [result, pixels = size * float(options.pixelsPerMetre)](double value) {
            result->setText(
                QObject::tr("%L1 × %L2 m").arg(pixels.x / value, 0, 'f', 2).arg(pixels.y / value, 0, 'f', 2));
        });
    scale->setValue(options.pixelsPerMetre);
    if (!dialog.ask(QObject::tr("Insert")))
        return false;
    options.pixelsPerMetre = scale->value();
    return true;
}

} // namespace

bool FileController::insert(const QString& path, std::optional<Vec2> at) {
    const auto read = [&](const std::function<void()>& work) {
        return !path.isEmpty() &&
               attempt(tr("Reading %1…").arg(QFileInfo(path).fileName()), tr("The file cannot be inserted"), work);
    };
    if (namesPicture(path)) {
        Picture picture;
        if (read([&] { picture = readPictureFile(path); }))
            insertPicture(canvas_, picture, at);
        return !picture.isMissing();
    }
    FormatOptions options = optionsToInsertInto(workspace_.design());
    ReadResult result;
    const auto readScene = [&] { result = readSceneFile(path, options); };
    if (!read(readScene))
        return false;
    if (const double usual = options.pixelsPerMetre; result.format->usesPixels()) {
        const Bounds bounds = boundsOfPart(result.file.design);
        if (!askForScale(&window_, *result.format, bounds.isEmpty() ? Vec2{} : bounds.size(), options) ||
            (options.pixelsPerMetre != usual && !read(readScene)))
            return false;
    }
    insertScene(canvas_, tr("Insert"), sceneAsSaved(result.file), at);
    showReport(tr("Inserted as %1, with some changes or doubts").arg(result.format->title()), result.report);
    return true;
}

bool FileController::showReport(const QString& summary, const Report& report) {
    const QStringList notes = report.lines();
    const qsizetype missing = missingPictures(workspace_.design()).size();
    if (missing > 0)
        notice_.offer(
            missing == 1 ? tr("A picture is missing.") : tr("%L1 pictures are missing.").arg(missing),
            tr("Find in Folder…"), [this] { askToFindPictures(); }, notes);
    else if (!notes.isEmpty())
        notice_.post(NoticeBar::Tone::Warning, summary, notes);
    return missing > 0 || !notes.isEmpty();
}

void FileController::askToFindPictures() {
    const QString folder = QFileDialog::getExistingDirectory(&window_, tr("Find Missing Pictures"),
                                                             QSettings().value("folder").toString());
    Scene found = workspace_.design();
    Report report;
    int count = 0;
    if (folder.isEmpty() || !attempt(tr("Looking for pictures…"), tr("The folder cannot be searched"),
                                     [&] { count = findPictures(found, folder, report); }))
        return;
    workspace_.edit(tr("Find Pictures"), [&](Draft& draft) { ofKind<Image>(draft.scene) = ofKind<Image>(found); });
    for (const QString& file : missingPictures(workspace_.design()))
        report.add(file, tr("is still missing"));
    if (!showReport(tr("Some pictures could not be read"), report))
        notice_.flash(NoticeBar::Tone::Information,
                      count == 1 ? tr("Found 1 picture") : tr("Found %L1 pictures").arg(count));
}

} // namespace topple
