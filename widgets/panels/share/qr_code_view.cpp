#include "widgets/panels/share/qr_code_view.h"

#include <QMouseEvent>
#include <QPainter>

#include <qrcodegen/qrcodegen.hpp>

namespace topple {

void QrCodeView::setText(const QString& text) {
    constexpr int quietZone = 4;
    try {
        const auto code = qrcodegen::QrCode::encodeText(text.toUtf8().constData(), qrcodegen::QrCode::Ecc::MEDIUM);
        const int size = code.getSize() + 2 * quietZone;
        modules_ = QImage(size, size, QImage::Format_RGB32);
        for (int y = 0; y < size; ++y) {
            for (int x = 0; x < size; ++x)
                modules_.setPixelColor(x, y, code.getModule(x - quietZone, y - quietZone) ? Qt::black : Qt::white);
        }
    } catch (const qrcodegen::data_too_long&) {
        modules_ = {};
    }
    update();
}

void QrCodeView::paintEvent(QPaintEvent* /*event*/) {
    if (modules_.isNull())
        return;
    // A whole number of device pixels to a module keeps every edge sharp.
    const qreal ratio = devicePixelRatioF();
    const int pixels = std::max(1, int(std::min(width(), height()) * ratio) / modules_.width());
    const qreal side = pixels * modules_.width() / ratio;
    const QRectF target(std::floor((width() - side) / 2), std::floor((height() - side) / 2), side, side);
    QPainter(this).drawImage(target, modules_);
}

void QrCodeView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton)
        Q_EMIT clicked();
}

} // namespace topple
