#pragma once

#include "widgets/common/panel_parts.h"

class QComboBox;
class QTableView;

namespace topple {

/// Lists what happened in the run, step by step. A click goes to that step and selects the items involved.
class EventsPanel : public QWidget {
    Q_OBJECT

public:
    explicit EventsPanel(Workspace& workspace, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    class Model;

    void refresh();
    void goTo(int row);

    Workspace& workspace_;
    Model* model_;
    QTableView* view_;
    QComboBox* filter_;
    NoteLabel* note_ = new NoteLabel;
    std::optional<std::uint64_t> revision_;
    RefreshThrottle frames_{200, [this] { refresh(); }};
};

} // namespace topple
