#pragma once

#include "app/window/exchange/scene_exporter.h"
#include "app/window/exchange/view_exporter.h"

#include <QDialog>

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QListWidget;

namespace topple {

using ExportChoice = std::variant<ExportJob, RunExport, StillExport>;

/// Asks what an export is for, and shows the few options that matter for that. It remembers the last purpose.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// The size is that of the canvas. The last talk left that many runs, which are chosen at first if `ofTalk` is set.
    ExportDialog(QWidget* parent, const Workspace& workspace, QSize canvasSize, int runsOfTalk, bool ofTalk);

    /// Returns the choice, whose path is still to be asked for, and remembers it for the next time.
    ExportChoice choice() const;

private:
    void addSceneOptions();
    void addRunOptions(int runsOfTalk);
    void takePurpose();
    void showOptions();

    const Workspace& workspace_;
    QSize canvasSize_;
    QListWidget* purposes_;
    QLabel* explanation_;
    QFormLayout* form_;
    QComboBox* engine_ = nullptr;
    QComboBox* items_ = nullptr;
    QComboBox* when_ = nullptr;
    QDoubleSpinBox* scale_ = nullptr;
    QComboBox* run_ = nullptr;
    QDoubleSpinBox* from_ = nullptr;
    QDoubleSpinBox* to_ = nullptr;
    QDoubleSpinBox* speed_ = nullptr;
    QDoubleSpinBox* frames_ = nullptr;
    QDoubleSpinBox* width_ = nullptr;
    QDoubleSpinBox* height_ = nullptr;
};

} // namespace topple
