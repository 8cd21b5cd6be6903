#pragma once

#include "widgets/common/panel_parts.h"

class QCheckBox;
class QComboBox;
class QPlainTextEdit;
class QStackedWidget;

namespace topple {

class SourceEdit;

/// Edits one script at a time. What is typed is checked at once, and reaches the run on Ctrl+Enter or on leaving.
class ScriptPanel : public QWidget {
    Q_OBJECT

public:
    explicit ScriptPanel(Workspace& workspace, QWidget* parent = nullptr);

Q_SIGNALS:
    /// Is emitted when the panel shows where a script has halted the run.
    void wantsAttention();
    /// Gives the script with text that the design does not have yet, or null once there is no such text.
    void typingChanged(const topple::Script* typed);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void createBar();
    QWidget* createContent();
    /// Returns null if there are no scripts.
    const Script* script() const { return ofKind<Script>(workspace_.design()).find(id_); }
    void choose(ScriptId id);
    void showScripts();
    void change(const QString& title, const std::function<void(Script&)>& edit);
    void apply();
    void check();
    void announceTyping();
    void showProblem(int line, const QString& reason);
    void showRun();

    Workspace& workspace_;
    ScriptId id_{};
    QComboBox* scripts_ = nullptr;
    QCheckBox* enabled_ = nullptr;
    QToolButton* apply_ = nullptr;
    std::vector<QWidget*> needScript_;
    NoteLabel* note_ = new NoteLabel("scriptNote");
    QStackedWidget* pages_ = nullptr;
    SourceEdit* source_ = nullptr;
    QPlainTextEdit* shown_ = nullptr;
    QPlainTextEdit* output_ = nullptr;
    Delay typing_{400, [this] { check(); }};
    RefreshThrottle frames_{200, [this] { showRun(); }};
};

} // namespace topple
