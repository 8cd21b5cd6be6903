#include "widgets/canvas/insertion.h"

#include "io/formats/base/pictures.h"
#include "io/formats/matter/centres.h"
#include "model/edit/arrange/copying.h"
#include "model/edit/shapes/image_fitting.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"
#include "widgets/canvas/image_dialog.h"
#include "widgets/painting/render.h"

#include <QFileInfo>
#include <QMimeData>

namespace topple {
namespace {

BodyId bodyUnderPicture(ToolContext& context, std::optional<Vec2> at) {
    const std::set<BodyId>& selected = context.workspace.selected().bodies;
    if (!at)
        return selected.size() == 1 ? *selected.begin() : kWorld;
    return context.bodyAt(*at, 4,
                          [&](const Body& body) { return !context.workspace.design().metadata.of(body.id).locked; });
}

} // namespace

bool namesPicture(const QString& path) {
    return QStringList{"png", "jpg", "jpeg"}.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

std::optional<Picture> pictureIn(const QMimeData& data) {
    if (const QString path = data.urls().value(0).toLocalFile(); namesPicture(path))
        return readPictureFile(path);
    return data.hasImage() ? std::optional(pictureOf(data.imageData().value<QImage>())) : std::nullopt;
}

Bounds boundsOfPart(const Scene& part) {
    if (!part.bodies.empty())
        return startBoundsOf(part.bodies);
    return boundsOfLooks(everythingIn(part).refs(), WorldState::of(part));
}

void insertScene(Canvas& canvas, const QString& title, const Scene& part, std::optional<Vec2> at) {
    Workspace& workspace = canvas.context().workspace;
    if (everythingIn(part).empty())
        return canvas.context().refuse(tr("There is nothing in it to add"));
    const Bounds bounds = boundsOfPart(part);
    Bounds view = canvas.visibleArea();
    const bool stays = bounds.isEmpty() || (!at && view.contains(bounds.low) && view.contains(bounds.high));
    const Vec2 wanted = stays ? Vec2{} : at.value_or(view.center()) - bounds.center();
    const double step = canvas.context().fineStep();
    const Vec2 shift{float(std::round(wanted.x / step) * step), float(std::round(wanted.y / step) * step)};
    if (!workspace.editAndSelect(title, [&](Draft& draft) { return paste(draft, part, std::array{shift}); }))
        return;
    if (!at && !stays && (bounds.size().x > view.size().x || bounds.size().y > view.size().y)) {
        view.add({bounds.low + shift - bounds.size() / 20, bounds.high + shift + bounds.size() / 20});
        canvas.viewport().showArea(view);
    }
}

void insertPicture(Canvas& canvas, const Picture& picture, std::optional<Vec2> at) {
    Workspace& workspace = canvas.context().workspace;
    const QFileInfo source(toQt(picture.source));
    Image image{.name = toStd(source.completeBaseName()), .file = toStd(source.fileName()), .picture = picture};
    if (const BodyId body = bodyUnderPicture(canvas.context(), at); body != kWorld) {
        workspace.editAndSelect(tr("Put Picture on Body"),
                                [&](Draft& draft) { return Selected::of({fitImageToBody(draft, body, image)}); });
        return;
    }
    image.width = float(picture.width) / optionsToInsertInto(workspace.design()).pixelsPerMetre;
    if (const std::optional<Scene> part = askHowToInsert(&canvas, image)) {
        Draft centred(*part, nullptr);
        matter::centreOrigins(centred, everythingIn(*part).bodies);
        insertScene(canvas, tr("Insert Picture"), centred.scene, at.value_or(canvas.visibleArea().center()));
    }
}

} // namespace topple
