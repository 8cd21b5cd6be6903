#pragma once

#include "io/formats/base/format.h"
#include "widgets/canvas/canvas.h"

class QMimeData;

namespace topple {

// Bringing things from outside onto a canvas. Each is one undo step, and selects what it adds.

/// With its middle at the point. Without one it keeps its place if that is in view, and else goes to the middle of the
/// view, which widens if it must.
void insertScene(Canvas& canvas, const QString& title, const Scene& part, std::optional<Vec2> at);

/// Appearances the body at the point, or without a point the one selected body. If there is none it asks what to make.
void insertPicture(Canvas& canvas, const Picture& picture, std::optional<Vec2> at);

/// Of a clipboard or a drop: its pixels, or the PNG or JPEG file that it names. Throws FileError.
std::optional<Picture> pictureIn(const QMimeData& data);
bool namesPicture(const QString& path);
inline FormatOptions optionsToInsertInto(const Scene& design) {
    return {design.view.pixelsPerMetre.value_or(FormatOptions().pixelsPerMetre)};
}

/// Around its bodies, or else around whatever it has.
Bounds boundsOfPart(const Scene& part);

} // namespace topple
