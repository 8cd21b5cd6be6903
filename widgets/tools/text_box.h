#pragma once

#include <QPlainTextEdit>

#include <functional>

namespace topple {

/// Takes text where it will stand on the canvas. Enter or leaving it accepts, Shift+Enter begins a line, and Escape
/// takes the typing back.
class TextBox : public QPlainTextEdit {
public:
    using Accept = std::function<void(const QString&)>;

    explicit TextBox(QWidget& canvas);

    /// Centred on a point of the canvas. The function is called only for text that was changed.
    void ask(QPointF at, const QString& text, Accept accept);
    void discard();
    /// Whether the press that the canvas is getting is the one that closed the box, and so means nothing more.
    bool takeClosingClick() { return std::exchange(closedByClick_, false); }

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void finish();

    Accept accept_;
    bool closedByClick_ = false;
};

} // namespace topple
