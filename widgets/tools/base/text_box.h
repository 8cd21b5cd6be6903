#pragma once

#include <QPlainTextEdit>

#include <functional>

namespace topple {

/// An editor that takes text where it will stand on the canvas. Enter or a loss of focus accepts, Shift+Enter begins a
/// line, and Escape discards the typing.
class TextBox : public QPlainTextEdit {
public:
    using Accept = std::function<void(const QString&)>;

    explicit TextBox(QWidget& canvas);

    /// Opens the box, centred on a point of the canvas. The function is called only if the text was changed.
    void ask(QPointF at, const QString& text, Accept accept);
    void discard();
    /// Returns whether the canvas's present press is the one that closed the box, and so should do nothing else.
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
