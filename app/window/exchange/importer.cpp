#include "app/window/exchange/importer.h"

#include "app/window/exchange/scene_exporter.h"
#include "app/window/files/picture_offers.h"
#include "app/window/files/remembered_files.h"
#include "app/window/files/task_runner.h"
#include "io/formats/base/pictures.h"
#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "io/formats/saving.h"
#include "model/workspace/qt_text.h"
#include "widgets/canvas/insertion.h"
#include "widgets/common/form_dialog.h"
#include "widgets/common/notice_bar.h"
#include "widgets/panels/tables/table_panel.h"

#include <QDoubleSpinBox>
#include <QFileInfo>
#include <QLabel>

namespace topple {
namespace {

/// Asks for the file's scale. The size is in metres at the options' present scale. Returns false if the user cancels.
bool askForScale(QWidget* parent, const Format& format, Vec2 size, FormatOptions& options) {
    FormDialog dialog(parent, tr("Insert %1").arg(format.title));
    QDoubleSpinBox* scale =
        dialog.addNumber(tr("&Scale"), "scale", kLeastViewScale, kMostViewScale, tr(" pixels to the metre"));
    QLabel* result = dialog.add(tr("Size"), "size", new QLabel);
    QObject::connect(scale, &QDoubleSpinBox::valueChanged, result,
                     [result, pixels = size * float(options.pixelsPerMetre)](double value) {
                         result->setText(
                             tr("%L1 × %L2 m").arg(pixels.x / value, 0, 'f', 2).arg(pixels.y / value, 0, 'f', 2));
                     });
    scale->setValue(options.pixelsPerMetre);
    if (!dialog.ask(tr("Insert")))
        return false;
    options.pixelsPerMetre = scale->value();
    return true;
}

} // namespace

bool Importer::insert(const QString& path, std::optional<Vec2> at) {
    const auto read = [&](const std::function<void()>& work) {
        return !path.isEmpty() && tasks_.runInBackground(tr("Reading %1…").arg(QFileInfo(path).fileName()),
                                                         tr("The file cannot be inserted"), work);
    };
    if (namesPicture(path)) {
        Picture picture;
        if (read([&] { picture = readPictureFile(path); }))
            insertPicture(canvas_, picture, at);
        return !picture.isMissing();
    }
    FormatOptions options = optionsToInsertInto(workspace_.design());
    ReadResult result;
    const auto readScene = [&, access = rememberedAccess()] { result = readSceneFile(path, options, access); };
    if (!read(readScene))
        return false;
    if (const double usual = options.pixelsPerMetre; result.format->usesPixels) {
        const Bounds bounds = boundsOfPart(result.file.design);
        if (!askForScale(&tasks_.window(), *result.format, bounds.isEmpty() ? Vec2{} : bounds.size(), options) ||
            (options.pixelsPerMetre != usual && !read(readScene)))
            return false;
    }
    insertScene(canvas_, tr("Insert"), sceneAsSaved(result.file), at);
    pictures_.show(tr("Inserted as %1, with some changes or warnings").arg(result.format->title), result.report,
                   result.pendingPictures, folderOfScene(path));
    return true;
}

void Importer::insert(const QImage& pixels, std::optional<Vec2> at) {
    tasks_.run(tr("The picture cannot be inserted"), [&] { insertPicture(canvas_, pictureOf(pixels), at); });
}

void Importer::applyFile(const QString& path, QList<TablePanel*> tables) {
    tasks_.run(tr("The state cannot be applied"), [&] {
        const QByteArray bytes = QFileInfo(path).isFile() ? readFile(path) : QByteArray();
        std::ranges::stable_partition(tables, &QWidget::isVisible);
        const auto table = std::ranges::find_if(tables, [&](const TablePanel* each) { return each->fitsCsv(bytes); });
        if (table == tables.end())
            applyStateFrom(path);
        else if (const QString refusal = (*table)->applyCsv(bytes); !refusal.isEmpty())
            throw FileError(toStd(QFileInfo(path).fileName()), toStd(refusal));
    });
}

bool Importer::applyStateFrom(const QString& path) {
    if (path.isEmpty())
        return false;
    // A state most likely comes from the game that the scene was exported to.
    const std::optional<ExportJob>& last = exporter_.lastExport();
    const FormatOptions options = last ? last->options : FormatOptions();
    Report report;
    bool applied = false;
    const auto apply = [&](const QByteArray& bytes) {
        applied = workspace_.edit(tr("Apply State"), [&](Draft& draft) { applyState(bytes, options, draft, report); });
    };
    if (tasks_.run(tr("The state cannot be applied"), [&] { withFileContents(path, apply); }) && applied &&
        !report.empty())
        notice_.post(NoticeBar::Tone::Warning, tr("Applied the state, but not all of it matched the scene"),
                     toQt(report.lines()));
    return applied;
}

} // namespace topple
