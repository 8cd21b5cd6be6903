#pragma once

#include "model/workspace/workspace.h"

#include <QMainWindow>

class QTabWidget;

namespace topple {

class Canvas;
class CanvasActions;
class FileController;
class FoldingTabs;
class LayersPanel;
class NoticeBar;
class PrefabsPanel;
class PresentWindow;
class SharePanel;
class SnapshotsPanel;
class TransportBar;

/// The editor. Its panels, menus, notices and presenting each have a file, main_window_*.cpp.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// Offers abandoned work, or else opens the file; without one, an example the first time and the last file later.
    void start(const QString& path = {});

    Workspace& workspace() { return workspace_; }
    Canvas& canvas() { return *canvas_; }
    FileController& files() { return *files_; }

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void createCentre();
    void createToolStrip();
    /// Returns its tab.
    int addTable(ItemKind kind);
    void createPanels();
    void createScenePanels();
    void addDock(QTabWidget* tabs, const char* name, const QString& title, Qt::DockWidgetArea area);
    void reveal(QTabWidget* tabs, int tab);
    void connectNotices();
    void restoreLayout();
    void showTitle();
    void playExample(const QString& path);
    /// A table's CSV goes to that table, and anything else is a state.
    void applyFile(const QString& path);

    void createMenus();
    void fillFileMenu(QMenu& menu);
    void fillExportMenu(QMenu& menu, bool selectionOnly);
    void fillEditMenu(QMenu& menu);
    void fillViewMenu(QMenu& menu);
    void fillSimulationMenu(QMenu& menu);
    void fillPresentMenu(QMenu& menu);
    void fillHelpMenu(QMenu& menu);
    void showContextMenu(QPoint position);
    QScreen* screenToPresentOn() const;
    void present();

    Workspace workspace_;
    Canvas* canvas_ = nullptr;
    CanvasActions* canvasActions_ = nullptr;
    NoticeBar* notice_ = nullptr;
    TransportBar* transport_ = nullptr;
    LayersPanel* layers_ = nullptr;
    SnapshotsPanel* snapshots_ = nullptr;
    PrefabsPanel* prefabs_ = nullptr;
    SharePanel* share_ = nullptr;
    PresentWindow* presentation_ = nullptr;
    QTabWidget* sceneTabs_ = nullptr;
    QTabWidget* sideTabs_ = nullptr;
    FoldingTabs* bottomTabs_ = nullptr;
    std::unique_ptr<FileController> files_;
};

} // namespace topple
