// The part of FileController that adds to the open scene.
#include "app/window/file_controller.h"

#include "app/window/allowed_files.h"
#include "io/formats/base/pictures.h"
#include "io/formats/registry.h"
#include "widgets/canvas/insertion.h"
#include "widgets/common/form_dialog.h"
#include "widgets/common/notice_bar.h"

#include <QDoubleSpinBox>
#include <QFileInfo>
#include <QLabel>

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
    const auto readScene = [&, access = rememberedAccess()] { result = readSceneFile(path, options, access); };
    if (!read(readScene))
        return false;
    if (const double usual = options.pixelsPerMetre; result.format->usesPixels()) {
        const Bounds bounds = boundsOfPart(result.file.design);
        if (!askForScale(&window_, *result.format, bounds.isEmpty() ? Vec2{} : bounds.size(), options) ||
            (options.pixelsPerMetre != usual && !read(readScene)))
            return false;
    }
    insertScene(canvas_, tr("Insert"), sceneAsSaved(result.file), at);
    pictures_.show(tr("Inserted as %1, with some changes or doubts").arg(result.format->title()), result.report,
                   result.pendingPictures, folderOfScene(path));
    return true;
}

} // namespace topple
