#include "widgets/common/notice_bar.h"

#include "model/workspace/qt_text.h"
#include "widgets/common/layouts.h"
#include "widgets/common/plain_text.h"
#include "widgets/style/theme.h"

#include <QDialog>
#include <QEvent>
#include <QPainter>
#include <QPlainTextEdit>
#include <QToolButton>

namespace topple {

NoticeBar::NoticeBar(QWidget* parent)
    : QFrame(parent), label_(plainLabel("message", true)), detailsButton_(new QToolButton),
      offerButton_(named("offer", new QToolButton)) {
    setObjectName("notice");
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::ArrowCursor);
    detailsButton_->setText(tr("Details…"));
    auto* dismiss = new QToolButton;
    dismiss->setIcon(themedIcon("dismiss"));
    dismiss->setAutoRaise(true);
    dismiss->setToolTip(tr("Dismiss"));
    dismiss->setAccessibleName(dismiss->toolTip());

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(16, 5, 6, 5);
    addWidgets(layout, {label_, detailsButton_, offerButton_, dismiss}, label_);

    expiry_.setSingleShot(true);
    connect(&expiry_, &QTimer::timeout, this, &QWidget::hide);
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    connect(detailsButton_, &QToolButton::clicked, this, &NoticeBar::showDetails);
    connect(offerButton_, &QToolButton::clicked, this, [this] {
        hide();
        std::exchange(accept_, nullptr)();
    });
    parent->installEventFilter(this);
    hide();
}

void NoticeBar::flash(Tone tone, const QString& text) {
    constexpr int kReadingTimePerCharacter = 60;
    post(tone, text);
    expiry_.start(3000 + kReadingTimePerCharacter * int(label_->text().size()));
}

void NoticeBar::post(Tone tone, const QString& text, const QStringList& details) {
    constexpr qsizetype kLongest = 400;
    expiry_.stop();
    tone_ = tone;
    details_ = details;
    label_->setText(withCapital(text.simplified().left(kLongest)));
    detailsButton_->setVisible(!details.isEmpty());
    offerButton_->hide();
    place();
    show();
    update();
}

void NoticeBar::offer(const QString& text, const QString& button, std::function<void()> accept,
                      const QStringList& details) {
    accept_ = std::move(accept);
    if (this->text() == text)
        return;
    post(Tone::Information, text, details);
    offerButton_->setText(button);
    offerButton_->show();
    place();
}

void NoticeBar::withdraw(const QString& beginning) {
    if (text().startsWith(beginning))
        hide();
}

QString NoticeBar::text() const {
    return isHidden() ? QString() : label_->text();
}

void NoticeBar::place() {
    constexpr int kMargin = 10;
    int buttons = 70;
    for (const QToolButton* button : {detailsButton_, offerButton_})
        buttons += button->isHidden() ? 0 : button->sizeHint().width() + layout()->spacing();
    const int wanted = label_->fontMetrics().horizontalAdvance(label_->text()) + buttons;
    const int width = std::min({wanted, 760, parentWidget()->width() - 2 * kMargin});
    setGeometry((parentWidget()->width() - width) / 2, kMargin, width, std::max(heightForWidth(width), 34));
}

bool NoticeBar::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Resize)
        place();
    return false;
}

void NoticeBar::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().border);
    painter.setBrush(palette().base());
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7);
    painter.setPen(Qt::NoPen);
    painter.setBrush(tone_ == Tone::Error ? theme().error : tone_ == Tone::Warning ? theme().warning : theme().accent);
    painter.drawRoundedRect(QRectF(6, 8, 3, height() - 16), 1.5, 1.5);
}

void NoticeBar::showDetails() {
    auto* dialog = deletedOnClose(new QDialog(window()));
    dialog->setWindowTitle(tr("Report"));
    auto* lines = new QPlainTextEdit(details_.join("\n\n"));
    lines->setReadOnly(true);
    addWidgets(new QVBoxLayout(dialog), {lines, buttonsFor(dialog, QDialogButtonBox::Close)});
    dialog->resize(680, 400);
    dialog->show();
}

} // namespace topple
