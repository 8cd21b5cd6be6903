#pragma once

#include <QPlainTextEdit>

namespace topple {

class LuaHighlighter;

/// Lua with line numbers, and an error shown on its line.
class SourceEdit : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit SourceEdit(QWidget* parent = nullptr);

    /// Line 0 marks none.
    void markError(int line, const QString& message);

    void showLine(int line);

Q_SIGNALS:
    /// By Ctrl+Enter, or by leaving.
    void finished();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void paintLineNumbers();

    QWidget* margin_;
    LuaHighlighter* highlighter_;
    int errorLine_ = 0;
    QString error_;
};

} // namespace topple
