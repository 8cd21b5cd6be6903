#pragma once

#include "model/run/workspace.h"
#include "model/scene/warnings.h"

#include <QTimer>
#include <QWidget>

#include <future>

class QLabel;
class QListWidget;

namespace topple {

/// What can be simulated, but probably not as its maker expects. Clicking a warning selects its bodies.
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
    std::vector<Warning> ofDesign_;
    /// A body is held back for a few steps only, so this stays until time jumps or the world's settings change.
    std::optional<BodyId> capped_;
    std::uint64_t jumpNumber_ = 0;
    std::vector<Warning> shown_;
    QTimer quiet_;
    std::future<void> check_; ///< Its destructor waits for the check, which therefore never outlives the panel.
};

} // namespace topple
