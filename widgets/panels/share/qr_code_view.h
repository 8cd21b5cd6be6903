#pragma once

#include <QImage>
#include <QWidget>

namespace topple {

/// Shows a QR code as large as fits. It is black on white in every theme, so that cameras can read it.
class QrCodeView : public QWidget {
    Q_OBJECT

public:
    explicit QrCodeView(QWidget* parent = nullptr) : QWidget(parent) {}

    /// Text too long for a QR code shows nothing.
    void setText(const QString& text);

Q_SIGNALS:
    void clicked();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    QImage modules_; ///< The image has one pixel for each module, and includes the quiet zone.
};

} // namespace topple
