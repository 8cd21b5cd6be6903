#pragma once

#include "model/scene/diagnostics/warnings.h"
#include "model/workspace/workspace.h"
#include "widgets/common/panel_parts.h"

#include <QWidget>

#include <future>

class QLabel;
class QListWidget;
class QPushButton;

namespace topple {

/// Lists what can be simulated, but probably not as its maker expects. Clicking a warning selects its bodies.
class WarningsPanel : public QWidget {
    Q_OBJECT

public:
    explicit WarningsPanel(Workspace& workspace, QWidget* parent = nullptr);

    int count() const { return int(shown_.size()); }

Q_SIGNALS:
    void countChanged(int count);

private:
    void startCheck();
    void followFrame();
    void showWarnings();
    void selectBodiesOf(int row);

    Workspace& workspace_;
    QListWidget* list_;
    QLabel* allClear_;
    QPushButton* useAuto_;
    std::vector<Warning> ofDesign_;
    /// A fault may last only a few steps, so it is kept until time jumps or the world's settings change.
    std::optional<Fault> fault_;
    std::uint64_t jumpNumber_ = 0;
    std::vector<Warning> shown_;
    Delay quiet_{250, [this] { startCheck(); }};
    /// The future's destructor waits for the check, which therefore never outlives the panel.
    std::future<void> check_;
};

} // namespace topple
