#pragma once

#include "widgets/common/panel_parts.h"

class QMenu;
class QTableView;

namespace topple {

class LayerMatrixModel;

/// Shows the named layers, the collision matrix, and the commands that put the selection on a layer or in a group.
class LayersPanel : public QWidget {
    Q_OBJECT

public:
    explicit LayersPanel(Workspace& workspace, QWidget* parent = nullptr);

    /// Makes the selected bodies ignore each other. Add it to a menu, for its shortcut to work while the panel is
    /// hidden.
    QAction* ignoreItselfAction() const { return ignoreItself_; }

private:
    void fillAssignMenu(QMenu* menu);
    void addLayer();
    void showSelection();

    Workspace& workspace_;
    LayerMatrixModel* model_;
    QTableView* view_;
    QAction* ignoreItself_;
    QToolButton* assign_;
    QToolButton* ungroup_;
    NoteLabel* note_ = new NoteLabel("note");
};

} // namespace topple
