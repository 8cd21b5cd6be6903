#pragma once

#include "app/window/canvas_area.h"
#include "app/window/exchange/game_bar.h"
#include "app/window/exchange/importer.h"
#include "app/window/exchange/play_throughs.h"
#include "app/window/exchange/scene_exporter.h"
#include "app/window/exchange/view_exporter.h"
#include "app/window/files/document_file.h"
#include "app/window/files/picture_offers.h"
#include "app/window/files/task_runner.h"
#include "app/window/panels.h"
#include "app/window/present/presenter.h"
#include "app/window/status_line.h"

#include <QMainWindow>

namespace topple {

/// The editor's window. It owns the workspace and the parts that work on it, and connects them to each other.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// Offers abandoned work, or else opens the file. Without a file it opens an example the first time, and later the
    /// last file.
    void start(const QString& path = {});

    void playExample(const QString& path);
    /// Opens the Export dialog, set to the runs of the last talk if asked to, and writes what is chosen there.
    void askToExport(bool ofTalk = false);

    Workspace& workspace() { return workspace_; }
    Canvas& canvas() { return area_.canvas; }
    TaskRunner& tasks() { return tasks_; }
    DocumentFile& file() { return file_; }
    PictureOffers& pictures() { return pictures_; }
    GameBar& game() { return game_; }
    Importer& importer() { return importer_; }
    SceneExporter& sceneExporter() { return sceneExporter_; }
    ViewExporter& viewExporter() { return viewExporter_; }

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// As the first member, this applies the saved theme before any widget is made.
    struct SavedTheme {
        explicit SavedTheme(const QWidget& window);
    };

    void createMenus();
    void connectParts();
    void restoreLayout();
    void showTitle();
    void showContextMenu(QPoint position);

    // Each part uses only those above it, so they are destroyed in a safe order.
    SavedTheme theme_{*this};
    Workspace workspace_;
    CanvasArea area_{workspace_, this};
    Panels panels_{workspace_, area_};
    StatusLine status_{workspace_};
    TaskRunner tasks_{*this};
    PictureOffers pictures_{workspace_, tasks_, area_.notice};
    DocumentFile file_{workspace_, area_.canvas.viewport(), tasks_, area_.notice, pictures_};
    SceneExporter sceneExporter_{workspace_, file_, tasks_};
    ViewExporter viewExporter_{workspace_, area_.canvas, file_, tasks_, area_.notice};
    PlayThroughs playThroughs_{workspace_, file_, tasks_, area_.notice};
    GameBar game_{workspace_, area_.canvas, file_, tasks_, area_.notice};
    Importer importer_{workspace_, area_.canvas, tasks_, area_.notice, pictures_, sceneExporter_};
    Presenter presenter_{workspace_, area_.canvas, panels_.share(), file_, tasks_};
};

} // namespace topple
