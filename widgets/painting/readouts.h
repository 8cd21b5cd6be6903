#pragma once

#include "io/tr.h"
#include "model/geometry/vec2.h"
#include "widgets/painting/surface.h"

namespace topple {

QString metresReadout(float metres);
QString degreesReadout(float radians);
QString placeReadout(Vec2 point);
QString sizeReadout(Vec2 size);

/// Paints a line of text on a pill whose top left corner is at the point, or as near as the surface allows.
void paintReadout(Surface& surface, QPointF corner, const QString& text);
/// Paints such a line beside the cursor.
void paintCursorReadout(Surface& surface, QPointF cursor, const QString& text);

/// Returns the style of what is selected or about to be made.
ShapeStyle accentStyle();

} // namespace topple
