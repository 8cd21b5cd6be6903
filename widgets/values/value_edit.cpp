#include "widgets/values/value_edit.h"

#include "widgets/common/key_names.h"
#include "widgets/style/theme.h"

#include <QPainter>

namespace topple {

TypedEdit::TypedEdit(QWidget* parent) : QLineEdit(parent) {
    connect(this, &QLineEdit::textChanged, this, [this] { refused_ = false; });
}

void TypedEdit::present(const QString& text) {
    if (std::exchange(refused_, false))
        update();
    if (text != this->text() || isModified()) {
        setText(text);
        setCursorPosition(0);
    }
    presented_ = this->text();
}

void TypedEdit::markRefused() {
    refused_ = true;
    update();
}

void TypedEdit::paintEvent(QPaintEvent* event) {
    QLineEdit::paintEvent(event);
    if (!refused_)
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme().error, 2));
    painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 3, 3);
}

ValueEdit::ValueEdit(Submit submit, QWidget* parent) : TypedEdit(parent), submit_(std::move(submit)) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setMinimumWidth(40);
}

void ValueEdit::follow(const QString& text, bool live) {
    latest_ = text;
    const bool holdsCaret = hasFocus() && selectedText() != this->text();
    if (!isTyped() && text != this->text() && !(live && holdsCaret))
        showLatest();
}

void ValueEdit::showLatest() {
    present(latest_);
    if (hasFocus())
        selectAll();
}

void ValueEdit::discardTyping() {
    if (isTyped()) {
        showLatest();
        Q_EMIT discarded();
    }
}

void ValueEdit::setSuffix(const QString& suffix) {
    if (std::exchange(suffix_, suffix) != suffix)
        setTextMargins(0, 0, suffix.isEmpty() ? 0 : fontMetrics().horizontalAdvance(suffix) + 2, 0);
}

void ValueEdit::submit() {
    if (!isTyped())
        return;
    if (submit_(text()))
        showLatest();
    else
        markRefused();
}

bool ValueEdit::event(QEvent* event) {
    // With nothing typed, undo and redo go to the document.
    if (const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
        key && !isTyped() && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)))
        return false;
    const auto ends = [this](const QKeyEvent& key) {
        return isEnter(key.key()) || (key.key() == Qt::Key_Escape && isTyped());
    };
    return claimsKey(event, ends) || TypedEdit::event(event);
}

void ValueEdit::keyPressEvent(QKeyEvent* event) {
    if (isEnter(event->key())) {
        submit();
        event->setAccepted(isTyped()); // Unless the value was refused, the window may move the focus on.
    } else if (event->key() == Qt::Key_Escape && isTyped()) {
        discardTyping();
    } else {
        TypedEdit::keyPressEvent(event);
    }
}

void ValueEdit::focusInEvent(QFocusEvent* event) {
    TypedEdit::focusInEvent(event);
    focusedByClick_ = event->reason() == Qt::MouseFocusReason;
}

void ValueEdit::mousePressEvent(QMouseEvent* event) {
    TypedEdit::mousePressEvent(event);
    if (std::exchange(focusedByClick_, false) && !isTyped())
        selectAll();
}

void ValueEdit::focusOutEvent(QFocusEvent* event) {
    TypedEdit::focusOutEvent(event);
    if (event->reason() == Qt::PopupFocusReason || event->reason() == Qt::ActiveWindowFocusReason)
        return;
    if (isTyped())
        submit();
    else
        showLatest();
}

void ValueEdit::paintEvent(QPaintEvent* event) {
    TypedEdit::paintEvent(event);
    QPainter painter(this);
    painter.setPen(theme().muted);
    painter.drawText(rect().adjusted(0, 0, -6, 0), Qt::AlignRight | Qt::AlignVCenter, suffix_);
}

} // namespace topple
