#pragma once

#include "model/workspace/workspace.h"
#include "widgets/common/panel_parts.h"

class QLineEdit;
class QTreeView;

namespace topple {

class OutlinerModel;

/// Lists, finds, renames, groups, hides and locks the items of a scene. Its selection is the workspace's.
class Outliner : public QWidget {
    Q_OBJECT

public:
    /// The actions are for its context menu.
    Outliner(Workspace& workspace, const QList<QAction*>& actions, QWidget* parent = nullptr);

    QSize sizeHint() const override { return {220, 400}; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void takeSelection();
    void giveSelection();
    void dropOn(const QModelIndex& target);

    Workspace& workspace_;
    OutlinerModel* model_;
    QLineEdit* search_;
    QTreeView* view_;
    std::set<std::pair<QString, ItemRef>> expanded_;
    bool syncing_ = false;
};

} // namespace topple
