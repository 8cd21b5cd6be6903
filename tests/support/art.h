#pragma once

#include "model/scene/items/image.h"

#include <QImage>

namespace topple::test {

/// Red, green, blue and yellow in its top left, top right, bottom left and bottom right.
QImage quarters(int width, int height);
/// Opaque between two radii, in pixels, with smooth edges.
QImage ring(int outer, int inner, QColor color = Qt::darkCyan);

Image imageOf(const QImage& pixels, const QString& file = {});

} // namespace topple::test
