#include "widgets/panels/script/source_edit.h"

#include "model/script/scanner.h"
#include "widgets/common/key_names.h"
#include "widgets/style/theme.h"

#include <QFontDatabase>
#include <QPainter>
#include <QRegularExpression>
#include <QSyntaxHighlighter>
#include <QTextBlock>

namespace topple {
namespace {

std::optional<QColor> colourOfToken(std::string_view token, std::string_view after) {
    static const std::set<std::string_view> keywords{
        "and", "break", "do",  "else", "elseif", "end",    "false",  "for",  "function", "goto",  "if",
        "in",  "local", "nil", "not",  "or",     "repeat", "return", "then", "true",     "until", "while"};
    const bool dark = theme().dark;
    if (token.starts_with("--"))
        return theme().muted;
    if (token[0] == '"' || token[0] == '\'' || (token[0] == '[' && token.size() > 1))
        return QColor(dark ? 0x56C586 : 0x1B7A43);
    if (token[0] >= '0' && token[0] <= '9')
        return QColor(dark ? 0xF0A35E : 0xB3560B);
    if (keywords.contains(token))
        return QColor(dark ? 0xC29BFF : 0x8338C4);
    return after.starts_with('(') && QChar::isLetter(uchar(token[0])) ? std::optional(theme().accent) : std::nullopt;
}

class LuaHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    /// A block's state tells of a long string or comment that is left open: it is twice the level, plus 1 for a
    /// comment.
    void highlightBlock(const QString& line) override {
        static const QRegularExpression opening(R"(^(--)?\[(=*)\[)");
        const int state = previousBlockState();
        const std::string opener = state < 0 ? "" : (state % 2 ? "--[" : "[") + std::string(state / 2, '=') + '[';
        // Latin-1 has one byte for each character, which keeps the offsets.
        const std::string text = opener + line.toLatin1().toStdString() + '\n';
        setCurrentBlockState(-1);
        for (std::string_view rest = text; !rest.empty();) {
            const std::string_view token = rest.substr(0, script::lengthOfToken(rest));
            const int start = int(text.size() - rest.size()) - int(opener.size());
            rest.remove_prefix(token.size());
            if (const auto colour = colourOfToken(token, rest))
                setFormat(std::max(start, 0), int(token.size()) + std::min(start, 0), *colour);
            if (!rest.empty())
                continue;
            if (const auto open = opening.match(QString::fromLatin1(token)); open.hasMatch())
                setCurrentBlockState(int(2 * open.capturedLength(2) + open.capturedLength(1) / 2));
        }
    }
};

} // namespace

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
