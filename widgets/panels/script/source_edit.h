#pragma once

#include <QPlainTextEdit>

class QSyntaxHighlighter;

namespace topple {

/// An editor for Lua with line numbers, which shows an error on its line.
class SourceEdit : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit SourceEdit(QWidget* parent = nullptr);

    /// Line 0 clears the mark.
    void markError(int line, const QString& message);

    void showLine(int line);

Q_SIGNALS:
    /// Is emitted on Ctrl+Enter, and when the editor loses the focus.
    void finished();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void paintLineNumbers();

    QWidget* margin_;
    QSyntaxHighlighter* highlighter_;
    int errorLine_ = 0;
    QString error_;
};

} // namespace topple
