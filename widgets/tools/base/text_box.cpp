#include "widgets/tools/base/text_box.h"

#include "io/tr.h"
#include "widgets/common/key_names.h"

#include <QApplication>

namespace topple {

TextBox::TextBox(QWidget& canvas) : QPlainTextEdit(&canvas) {
    setObjectName("textBox");
    setAccessibleName(tr("Text"));
    setPlaceholderText(tr("Type, then press Enter.\nShift+Enter begins a new line."));
    setTabChangesFocus(true);
    hide();
}

void TextBox::ask(QPointF at, const QString& text, Accept accept) {
    finish();
    accept_ = std::move(accept);
    setPlainText(text);
    selectAll();
    const QSize room = parentWidget()->size();
    const QSize size = QSize(280, 3 * fontMetrics().lineSpacing() + 14).boundedTo(room);
    setGeometry(std::clamp(int(at.x()) - size.width() / 2, 0, room.width() - size.width()),
                std::clamp(int(at.y()) - size.height() / 2, 0, room.height() - size.height()), size.width(),
                size.height());
    show();
    setFocus();
}

void TextBox::discard() {
    accept_ = nullptr;
    if (hasFocus())
        parentWidget()->setFocus();
    hide();
}

void TextBox::finish() {
    const Accept accept = std::exchange(accept_, nullptr);
    discard();
    if (accept && document()->isModified())
        accept(toPlainText());
}

bool TextBox::event(QEvent* event) {
    return claimsKey(event, [](const QKeyEvent& key) { return key.key() == Qt::Key_Escape; }) ||
           QPlainTextEdit::event(event);
}

void TextBox::keyPressEvent(QKeyEvent* event) {
    const bool enters = isEnter(event->key());
    if (event->key() == Qt::Key_Escape)
        discard();
    else if (enters && event->modifiers().testFlag(Qt::ShiftModifier))
        insertPlainText("\n");
    else if (enters)
        finish();
    else
        QPlainTextEdit::keyPressEvent(event);
    event->accept(); // Otherwise the canvas would take an arrow key at the end of the text for a nudge.
}

void TextBox::focusOutEvent(QFocusEvent* event) {
    QPlainTextEdit::focusOutEvent(event);
    if (!accept_ || event->reason() == Qt::PopupFocusReason || event->reason() == Qt::ActiveWindowFocusReason)
        return;
    closedByClick_ = event->reason() == Qt::MouseFocusReason && QApplication::focusWidget() == parentWidget();
    finish();
}

} // namespace topple
