#include "app/window/files/remembered_files.h"
#include "app/window/help/examples_dialog.h"
#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "io/exporters/live_page.h"
#include "io/formats/picture_files.h"
#include "io/formats/registry.h"
#include "widgets/common/actions.h"
#include "widgets/common/layouts.h"
#include "widgets/panels/tables/table_panel.h"

#include <QDir>
#include <QFileInfo>
#include <QMenu>

namespace topple {
namespace {

void fillExportMenu(QMenu& menu, SceneExporter& scenes, bool selectionOnly) {
    for (const Format* format : allFormats()) {
        if (format == &nativeFormat() && !selectionOnly)
            continue;
        QAction* action = menu.addAction(format->title + "…", &menu,
                                         [&scenes, format, selectionOnly] { scenes.ask(*format, selectionOnly); });
        action->setObjectName((selectionOnly ? "file.exportSelection." : "file.export.") + format->id);
    }
}

void addOpenAndSave(QMenu& menu, MainWindow& window) {
    DocumentFile& file = window.file();
    addTo(menu, {"file.new", tr("&New"), tr("Starts a scene with only a floor"), "", QKeySequence::New},
          [&file] { file.newScene(); });
    addTo(menu,
          {"file.open", tr("&Open…"),
           tr("Opens a scene of Topple, Matter.js, R.U.B.E. or PhysicsEditor, or an SVG drawing"), "",
           QKeySequence::Open},
          [&window, &file] {
              if (const QString path = askWhatToOpen(window, tr("Open"), "*.svg"); !path.isEmpty())
                  file.open(path);
          });
    QMenu* recent = menu.addMenu(tr("Open &Recent"));
    recent->setObjectName("file.recent");
    QObject::connect(&menu, &QMenu::aboutToShow, &menu, [&menu, &file, recent] {
        recent->clear();
        for (const QString& path : recentFiles())
            recent->addAction(literalMenuText(QDir::toNativeSeparators(path), path.size()), &menu,
                              [&file, path] { file.open(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    addTo(menu,
          {"file.examples", tr("&Examples…"), tr("Shows the gallery of example scenes"), "",
           Qt::CTRL | Qt::SHIFT | Qt::Key_O},
          [&window] {
              auto* gallery = deletedOnClose(new ExamplesDialog(&window));
              QObject::connect(gallery, &ExamplesDialog::chosen, &window, &MainWindow::playExample,
                               Qt::QueuedConnection);
              gallery->open();
          });
    menu.addSeparator();
    addTo(menu, {"file.save", tr("&Save"), tr("Saves the design and this moment"), "", QKeySequence::Save},
          [&file] { file.save(); });
    addTo(menu, {"file.saveAs", tr("Save &As…"), tr("Saves under another name"), "", Qt::CTRL | Qt::SHIFT | Qt::Key_S},
          [&file] { file.saveAs(file.askWhereToSave(tr("Save As"), tr("Topple scenes"), "topple.json")); });
    addTo(menu, {"file.saveDesign", tr("Save &Design Only…"), tr("Saves a copy that opens at the start")}, [&file] {
        file.saveDesignOnly(
            file.askWhereToSave(tr("Save Design Only"), tr("Topple scenes"), "topple.json", tr("-design")));
    });
}

void addImports(QMenu& menu, MainWindow& window) {
    addTo(menu,
          {"file.insert", tr("&Insert…"), tr("Adds a scene, an SVG drawing or a picture to this scene"), "",
           Qt::CTRL | Qt::SHIFT | Qt::Key_I},
          [&window] { window.importer().insert(askWhatToOpen(window, tr("Insert"), "*.svg *.png *.jpg *.jpeg")); });
    QAction* find = addTo(menu,
                          {"file.findPictures", tr("&Find Missing Pictures…"),
                           tr("Looks for missing pictures by name, in a folder and below it")},
                          [&window] { window.pictures().askToFind(); });
    QObject::connect(&menu, &QMenu::aboutToShow, &menu,
                     [&window, find] { find->setEnabled(!missingPictures(window.workspace().design()).isEmpty()); });
    QAction* forget =
        addTo(menu,
              {"file.forgetAllowed", tr("Forget Allowed Fol&ders"),
               tr("Makes scenes ask again before they read pictures or slides outside their own folders")},
              [] { forgetAllowed(); });
    QObject::connect(&menu, &QMenu::aboutToShow, &menu,
                     [forget] { forget->setVisible(!rememberedAccess().allowed.isEmpty()); });
    addTo(menu,
          {"file.applyState", tr("A&pply State…"),
           tr("Takes values from Topple's CSV, an ammo.js state, a moment or stream rows"), "", Qt::CTRL | Qt::Key_I},
          [&window] {
              const QString path = askWhatToOpen(window, tr("Apply State"), "*.csv");
              window.importer().applyFile(path, window.findChildren<TablePanel*>());
          });
}

void addExports(QMenu& menu, MainWindow& window) {
    SceneExporter& scenes = window.sceneExporter();
    ViewExporter& views = window.viewExporter();
    addTo(menu,
          {"file.exportPage", tr("Export Live &Web Page…"),
           tr("Writes one HTML file that runs the scene in any browser")},
          [&scenes] { scenes.ask(livePageFormat(), false); });
    fillExportMenu(*menu.addMenu(tr("E&xport Scene")), scenes, false);
    QMenu* exportSelection = menu.addMenu(tr("Export Se&lection"));
    fillExportMenu(*exportSelection, scenes, true);
    exportSelection->setEnabled(false);
    QObject::connect(&window.workspace().selection(), &Selection::changed, exportSelection, [&window, exportSelection] {
        exportSelection->setEnabled(!window.workspace().selected().bodies.empty());
    });
    QAction* again = addTo(
        menu, {"file.exportAgain", "", tr("Repeats the last export, into the same file"), "", Qt::CTRL | Qt::Key_E},
        [&scenes] { scenes.write(ExportJob(*scenes.lastExport())); });
    const auto showLastExport = [&scenes, again] {
        const std::optional<ExportJob>& last = scenes.lastExport();
        again->setEnabled(last.has_value());
        again->setText(last ? tr("Export A&gain to %1").arg(literalMenuText(QFileInfo(last->path).fileName()))
                            : tr("Export A&gain"));
    };
    QObject::connect(&scenes, &SceneExporter::lastExportChanged, &menu, showLastExport);
    showLastExport();
    QMenu* picture = menu.addMenu(tr("Export &View"));
    addTo(*picture, {"file.exportStill", tr("PNG…"), tr("Writes a picture of any size")},
          [&views] { views.askToExportPng(); });
    picture->addAction(tr("SVG…"), &menu, [&views] { views.askToExportSvg(); });
    addTo(menu,
          {"file.exportRun", tr("Export R&un…"),
           tr("Writes a stretch of the timeline as a video, a GIF or a page that replays it"), "",
           Qt::CTRL | Qt::SHIFT | Qt::Key_E},
          [&views] { views.askToExportRun(); });
}

} // namespace

void fillFileMenu(QMenu& menu, MainWindow& window) {
    addOpenAndSave(menu, window);
    menu.addSeparator();
    addImports(menu, window);
    addExports(menu, window);
    menu.addSeparator();
    addTo(menu, {"file.quit", tr("&Quit"), tr("Closes Topple"), "", Qt::CTRL | Qt::Key_Q},
          [&window] { window.close(); });
}

} // namespace topple
