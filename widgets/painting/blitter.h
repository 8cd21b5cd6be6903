#pragma once

#include <QImage>
#include <QTransform>

namespace topple {

/// Adds the border of one transparent pixel that blit() needs.
QImage withClearBorder(const QImage& picture);

/// Draws a turned picture into an opaque 32-bit image with bilinear filtering, which for small ones is several times
/// faster than QPainter. The border smooths its edges, so it must not be enlarged much. The transform leads from the
/// picture's pixels, without the border, to the target's.
void blit(QImage& target, const QImage& bordered, const QTransform& toTarget, double opacity);

} // namespace topple
