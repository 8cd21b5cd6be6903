#pragma once

#include <QLineEdit>

namespace topple {

/// A line edit that tells typed text from the text that it was given, and can show that its text was refused.
class TypedEdit : public QLineEdit {
    Q_OBJECT

public:
    explicit TypedEdit(QWidget* parent = nullptr);

    /// Replaces the text, whatever was typed.
    void present(const QString& text);
    bool isTyped() const { return isModified() || text() != presented_; }
    /// The mark stays until the text changes.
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

    /// Shows the value, unless that would disturb typing. A live value is also held back while the user has put the
    /// caret in it.
    void follow(const QString& text, bool live = false);
    void discardTyping();
    /// The suffix is shown dimly at the right end.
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
