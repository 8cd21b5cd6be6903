#pragma once

#include <QLineEdit>

namespace topple {

/// A line of text that tells what was typed from what it was given, and can show that it was refused.
class TypedEdit : public QLineEdit {
    Q_OBJECT

public:
    explicit TypedEdit(QWidget* parent = nullptr);

    /// Replaces the text, whatever was typed.
    void present(const QString& text);
    bool isTyped() const { return isModified() || text() != presented_; }
    /// Until the text changes.
    void markRefused();
    bool isRefused() const { return refused_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString presented_;
    bool refused_ = false;
};

/// A TypedEdit that stays on screen and follows a value. Enter or leaving it submits, Escape takes the typing back.
class ValueEdit : public TypedEdit {
    Q_OBJECT

public:
    /// Returns whether the text was taken.
    using Submit = std::function<bool(const QString&)>;

    explicit ValueEdit(Submit submit, QWidget* parent = nullptr);

    /// Shows the value, unless that would disturb typing. A live one also leaves a caret that was put in it alone.
    void follow(const QString& text, bool live = false);
    void discardTyping();
    /// Shown dimly at the right end.
    void setSuffix(const QString& suffix);

Q_SIGNALS:
    void discarded();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void submit();
    void showLatest();

    Submit submit_;
    QString latest_;
    QString suffix_;
    bool focusedByClick_ = false;
};

} // namespace topple
