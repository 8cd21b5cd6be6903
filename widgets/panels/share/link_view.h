#pragma once

#include <QPointer>
#include <QUrl>
#include <QWidget>

class QDialog;
class QLineEdit;

namespace topple {

class QrCodeView;

/// Shows the viewers' link as a QR code that can fill the screen, and as text to copy or open.
class LinkView : public QWidget {
    Q_OBJECT

public:
    explicit LinkView(QWidget* parent = nullptr);

    const QUrl& link() const { return link_; }
    void setLink(const QUrl& link);

private:
    void showLarge();

    QUrl link_;
    QrCodeView* code_;
    QLineEdit* text_;
    QPointer<QDialog> large_;
};

} // namespace topple
