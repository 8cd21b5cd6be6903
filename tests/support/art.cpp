#include "tests/support/art.h"

#include "io/formats/base/pictures.h"
#include "model/workspace/qt_text.h"

#include <QPainter>
#include <QPainterPath>

namespace topple::test {

QImage quarters(int width, int height) {
    const std::array colors{Qt::red, Qt::green, Qt::blue, Qt::yellow};
    QImage image(width, height, QImage::Format_RGB32);
    for (int i = 0; i < width * height; ++i)
        image.setPixelColor(i % width, i / width, colors[2 * (i % width) / width + 2 * (2 * (i / width) / height)]);
    return image;
}

QImage ring(int outer, int inner, QColor color) {
    QImage image(2 * outer + 4, 2 * outer + 4, QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    QPainterPath path;
    for (const int radius : {outer, inner})
        path.addEllipse(QRectF(image.rect()).center(), radius, radius);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillPath(path, color);
    painter.end();
    return image;
}

Image imageOf(const QImage& pixels, const QString& file) {
    return {.file = toStd(file), .picture = pictureOf(pixels)};
}

} // namespace topple::test
