#include "widgets/panels/script/source_edit.h"

#include "widgets/common/key_names.h"
#include "widgets/panels/script/lua_highlighter.h"
#include "widgets/style/theme.h"

#include <QFontDatabase>
#include <QPainter>
#include <QTextBlock>

namespace topple {

SourceEdit::SourceEdit(QWidget* parent)
    : QPlainTextEdit(parent), margin_(new QWidget(this)), highlighter_(new LuaHighlighter(document())) {
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setFrameShape(NoFrame);
    setLineWrapMode(NoWrap);
    setTabStopDistance(fontMetrics().horizontalAdvance("  "));
    setViewportMargins(fontMetrics().horizontalAdvance("9999") + 6, 0, 0, 0);
    margin_->installEventFilter(this);
    connect(this, &QPlainTextEdit::updateRequest, margin_, qOverload<>(&QWidget::update));
}

void SourceEdit::markError(int line, const QString& message) {
    errorLine_ = std::min(line, blockCount());
    error_ = message;
    viewport()->update();
    margin_->update();
}

void SourceEdit::showLine(int line) {
    setTextCursor(QTextCursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1)));
    centerCursor();
}

bool SourceEdit::event(QEvent* event) {
    if (event->type() == QEvent::Resize)
        margin_->setGeometry(0, 0, viewportMargins().left(), height());
    if (event->type() == QEvent::PaletteChange)
        highlighter_->rehighlight();
    if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent*>(event)->reason() != Qt::ActiveWindowFocusReason)
        Q_EMIT finished();
    return QPlainTextEdit::event(event);
}

bool SourceEdit::eventFilter(QObject* watched, QEvent* event) {
    if (watched == margin_ && event->type() == QEvent::Paint)
        paintLineNumbers();
    return QPlainTextEdit::eventFilter(watched, event);
}

void SourceEdit::keyPressEvent(QKeyEvent* event) {
    if (isEnter(event->key()) && event->modifiers().testFlag(Qt::ControlModifier)) {
        Q_EMIT finished();
    } else if (isEnter(event->key())) {
        const QString line = textCursor().block().text().left(textCursor().positionInBlock());
        insertPlainText('\n' + line.left(std::ranges::find_if_not(line, qOverload<>(&QChar::isSpace)) - line.begin()));
        ensureCursorVisible();
    } else if (event->key() == Qt::Key_Tab && !textCursor().hasSelection()) {
        insertPlainText("  ");
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

void SourceEdit::paintEvent(QPaintEvent* event) {
    QPlainTextEdit::paintEvent(event);
    if (errorLine_ <= 0)
        return;
    const QTextBlock block = document()->findBlockByNumber(errorLine_ - 1);
    QRectF row = blockBoundingGeometry(block).translated(contentOffset());
    row.setSize({double(viewport()->width()) - row.left(), double(fontMetrics().height())});
    QPainter painter(viewport());
    QColor tint = theme().error;
    tint.setAlpha(36);
    painter.fillRect(row, tint);
    painter.setPen(theme().error);
    row.setLeft(row.left() + fontMetrics().horizontalAdvance(block.text() + "   "));
    painter.drawText(row, Qt::TextSingleLine, fontMetrics().elidedText(error_, Qt::ElideRight, int(row.width())));
}

void SourceEdit::paintLineNumbers() {
    QPainter painter(margin_);
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const double top = blockBoundingGeometry(block).translated(contentOffset()).top();
        if (top > height())
            break;
        painter.setPen(block.blockNumber() + 1 == errorLine_ ? theme().error : theme().muted);
        painter.drawText(QRectF(0, top, margin_->width() - 6, fontMetrics().height()), Qt::AlignRight,
                         QString::number(block.blockNumber() + 1));
    }
}

} // namespace topple
