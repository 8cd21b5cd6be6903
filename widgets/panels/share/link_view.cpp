#include "widgets/panels/share/link_view.h"

#include "io/stream/addresses.h"
#include "widgets/common/layouts.h"
#include "widgets/common/plain_text.h"
#include "widgets/panels/share/qr_code_view.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QDialog>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPushButton>
#include <QScreen>

namespace topple {

LinkView::LinkView(QWidget* parent)
    : QWidget(parent), code_(named("share.code", new QrCodeView)), text_(named("share.link", new QLineEdit)) {
    code_->setFixedHeight(168);
    code_->setCursor(Qt::PointingHandCursor);
    code_->setToolTip(tr("Click to show it large enough for a room"));
    code_->setAccessibleName(tr("QR code of the link"));
    text_->setAccessibleName(tr("Link"));
    text_->setReadOnly(true);
    auto* copy = named("share.copy", new QPushButton(tr("Copy Link")));
    auto* open = new QPushButton(tr("Open"));
    open->setToolTip(tr("Open the viewer in your browser"));

    auto* buttons = new QHBoxLayout;
    addWidgets(buttons, {copy, open});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    addWidgets(layout, {code_, text_});
    layout->addLayout(buttons);

    connect(code_, &QrCodeView::clicked, this, &LinkView::showLarge);
    connect(copy, &QPushButton::clicked, this, [this] { QGuiApplication::clipboard()->setText(text_->text()); });
    connect(open, &QPushButton::clicked, this, [this] { QDesktopServices::openUrl(link_); });
}

void LinkView::setLink(const QUrl& link) {
    link_ = link;
    text_->setText(link.toString(QUrl::FullyEncoded));
    text_->setCursorPosition(0);
    code_->setText(text_->text());
    code_->setVisible(reachesOthers(link));
    if (large_)
        large_->close();
}

void LinkView::showLarge() {
    if (large_)
        return large_->raise();
    large_ = deletedOnClose(named("share.largeCode", new QDialog(this)));
    large_->setWindowTitle(tr("Scan to Watch"));
    auto* code = new QrCodeView;
    code->setText(text_->text());
    QLabel* caption = plainLabel("caption", false, Qt::AlignCenter);
    caption->setText(text_->text());
    addWidgets(new QVBoxLayout(large_), {code, caption}, code);
    connect(code, &QrCodeView::clicked, large_, &QDialog::close);
    const int side = screen()->availableSize().height() * 4 / 5;
    large_->resize(side, side);
    large_->show();
}

} // namespace topple
