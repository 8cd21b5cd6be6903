#pragma once

#include "model/workspace/workspace.h"

class QMainWindow;
class QMenu;
class QTabWidget;

namespace topple {

class Canvas;
class CanvasActions;
class FoldingTabs;
class LayersPanel;
class PrefabsPanel;
class ScriptPanel;
class SharePanel;
class SnapshotsPanel;

/// Builds the panels in the window's three docks, brings one forward when it is needed, and keeps their layout between
/// starts.
class Panels : public QObject {
    Q_OBJECT

public:
    Panels(QMainWindow& window, Workspace& workspace, Canvas& canvas, const CanvasActions& actions);
    ~Panels() override;

    LayersPanel& layers() const { return *layers_; }
    PrefabsPanel& prefabs() const { return *prefabs_; }
    ScriptPanel& script() const { return *script_; }
    SharePanel& share() const { return *share_; }
    SnapshotsPanel& snapshots() const { return *snapshots_; }

    /// Adds the actions that go to each panel, and those that show and hide the docks.
    void fillMenu(QMenu& menu, QWidget& canvas);
    void restoreLayout();
    void saveLayout() const;

private:
    void createSideDock();
    void createBottomDock();
    void createSceneDock(Canvas& canvas, const CanvasActions& actions);
    void addDock(QTabWidget* tabs, const char* name, const QString& title, Qt::DockWidgetArea area);
    /// Returns the index of the new tab.
    int addTable(ItemKind kind);
    void reveal(QTabWidget* tabs, int tab);

    QMainWindow& window_;
    Workspace& workspace_;
    QTabWidget* sceneTabs_ = nullptr;
    QTabWidget* sideTabs_ = nullptr;
    FoldingTabs* bottomTabs_ = nullptr;
    LayersPanel* layers_ = nullptr;
    PrefabsPanel* prefabs_ = nullptr;
    ScriptPanel* script_ = nullptr;
    SharePanel* share_ = nullptr;
    SnapshotsPanel* snapshots_ = nullptr;
};

} // namespace topple
