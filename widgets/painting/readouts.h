#pragma once

#include "model/geometry/vec2.h"
#include "widgets/painting/surface.h"

namespace topple {

QString metresReadout(float metres);
QString degreesReadout(float radians);
QString placeReadout(Vec2 point);
QString sizeReadout(Vec2 size);

/// A line of text on a pill whose top left corner is at the point, or as near as the surface allows.
void paintReadout(Surface& surface, QPointF corner, const QString& text);
/// The same, out of the way of a cursor at that point.
void paintCursorReadout(Surface& surface, QPointF cursor, const QString& text);

/// For what is selected or about to be made.
Ink accentInk();

} // namespace topple
