#pragma once

#include "io/formats/base/format.h"
#include "widgets/canvas/canvas.h"

class QMimeData;

namespace topple {

// These functions add things from outside to a canvas's scene. Each is one undo step, and selects what it adds.

/// Inserts the part with its middle at the point. Without a point, the part keeps its place if that is in view.
/// Otherwise it goes to the middle of the view, which widens if it must.
void insertScene(Canvas& canvas, const QString& title, const Scene& part, std::optional<Vec2> at);

/// Puts the picture on the body at the point or, without a point, on the one selected body. If there is no such body,
/// it asks what to make.
void insertPicture(Canvas& canvas, const Picture& picture, std::optional<Vec2> at);

/// Returns the picture of a clipboard or a drop: its pixels, or the PNG or JPEG file that it names. Throws FileError.
std::optional<Picture> pictureIn(const QMimeData& data);
bool namesPicture(const QString& path);
inline FormatOptions optionsToInsertInto(const Scene& design) {
    return {design.view.pixelsPerMetre.value_or(FormatOptions().pixelsPerMetre)};
}

/// Returns the bounds of the part's bodies or, if it has none, of its other items.
Bounds boundsOfPart(const Scene& part);

} // namespace topple
