#include "widgets/painting/readouts.h"

#include "widgets/style/theme.h"

#include <QLocale>

namespace topple {

QString metresReadout(float metres) {
    return tr("%1 m").arg(QLocale().toString(metres, 'f', std::abs(metres) < 0.1F && metres != 0 ? 3 : 2));
}

QString degreesReadout(float radians) {
    return tr("%1°").arg(QLocale().toString(qRound(radians * 180 / kPi)));
}

QString placeReadout(Vec2 point) {
    return tr("%1, %2").arg(metresReadout(point.x), metresReadout(point.y));
}

QString sizeReadout(Vec2 size) {
    return tr("%1 × %2").arg(metresReadout(size.x), metresReadout(size.y));
}

void paintReadout(Surface& surface, QPointF corner, const QString& text) {
    if (text.isEmpty())
        return;
    QPainter& painter = surface.painter();
    const QSizeF size = QSizeF(painter.fontMetrics().size(Qt::TextSingleLine, text)) + QSizeF(14, 6);
    const QRectF pill({std::max(4.0, std::min(corner.x(), surface.rect().right() - size.width() - 4)),
                       std::max(4.0, std::min(corner.y(), surface.rect().bottom() - size.height() - 4))},
                      size);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor::fromRgba(withAlpha(theme().foreground.rgb(), 225)));
    painter.drawRoundedRect(pill, 5, 5);
    painter.setPen(theme().canvas);
    painter.drawText(pill, Qt::AlignCenter, text);
}

void paintCursorReadout(Surface& surface, QPointF cursor, const QString& text) {
    paintReadout(surface, cursor + QPointF(16, 18), text);
}

ShapeStyle accentStyle() {
    return {withAlpha(theme().accent.rgb(), 45), theme().accent.rgb(), 2};
}

} // namespace topple
