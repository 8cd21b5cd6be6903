#pragma once

#include "model/workspace/workspace.h"

class QAction;
class QMenu;
class QSplitter;
class QTabWidget;

namespace topple {

class CanvasArea;
class FoldingTabs;
class LayersPanel;
class PlotsPanel;
class PrefabsPanel;
class ScriptPanel;
class SharePanel;
class SnapshotsPanel;

/// Lays out three groups of panels around the canvas, brings a panel forward when it is needed, and keeps the layout
/// between starts.
class Panels : public QObject {
    Q_OBJECT

public:
    Panels(Workspace& workspace, CanvasArea& area);
    ~Panels() override;

    /// Returns the widget that holds the canvas and the panels. The window takes it over.
    QWidget* root() const;
    PlotsPanel& plots() const { return *plots_; }
    LayersPanel& layers() const { return *layers_; }
    PrefabsPanel& prefabs() const { return *prefabs_; }
    ScriptPanel& script() const { return *script_; }
    SharePanel& share() const { return *share_; }
    SnapshotsPanel& snapshots() const { return *snapshots_; }

    /// Adds the actions that go to each panel, and those that show and hide the groups.
    void fillMenu(QMenu& menu, QWidget& canvas);
    void restoreLayout();
    void saveLayout() const;

private:
    void createSideTabs();
    void createBottomTabs();
    void createSceneTabs(CanvasArea& area);
    /// Makes the action that shows and hides the group.
    void addToggle(QTabWidget* tabs, const char* name, const QString& text, bool isShown);
    void reveal(QTabWidget* tabs, int tab);
    void showGroups();

    Workspace& workspace_;
    QSplitter* columns_;  ///< The rows, and the side tabs.
    QSplitter* rows_;     ///< The upper row, and the bottom tabs.
    QSplitter* upperRow_; ///< The scene tabs, and the canvas.
    QTabWidget* sceneTabs_;
    QTabWidget* sideTabs_;
    FoldingTabs* bottomTabs_ = nullptr;
    std::map<QTabWidget*, QAction*> toggles_;
    PlotsPanel* plots_ = nullptr;
    LayersPanel* layers_ = nullptr;
    PrefabsPanel* prefabs_ = nullptr;
    ScriptPanel* script_ = nullptr;
    SharePanel* share_ = nullptr;
    SnapshotsPanel* snapshots_ = nullptr;
};

} // namespace topple
