#pragma once

#include "model/workspace/workspace.h"
#include "widgets/common/panel_parts.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QMenu;
class QTableWidget;

namespace topple {

class TrialChart;

/// The scene's table of trials, beside its chart. Each change to it is an edit, and is saved with the scene.
class TrialsPanel : public QWidget {
    Q_OBJECT

public:
    explicit TrialsPanel(Workspace& workspace, QWidget* parent = nullptr);

private:
    QWidget* newChartSide();
    void fillColumnMenu(QMenu* menu);
    void fillRemoveMenu(QMenu* menu);
    void change(const QString& title, const std::function<void(Trials&)>& how);
    /// Returns whether the text can be worked out, and says why if it cannot.
    bool accepts(const std::string& text);
    void addColumn(const std::string& text);
    void addRow();
    void askForRange();
    void showTrials();

    Workspace& workspace_;
    QTableWidget* table_;
    TrialChart* chart_;
    QLineEdit* when_;
    QComboBox* x_;
    QComboBox* y_;
    QComboBox* fit_;
    NoteLabel* fitText_ = new NoteLabel("trials.fitText", true);
    NoteLabel* note_ = new NoteLabel("trials.note", true);
    std::vector<QWidget*> needColumns_;
    std::optional<Trials> shown_;
};

} // namespace topple
