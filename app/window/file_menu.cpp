#include "app/window/files/remembered_files.h"
#include "app/window/help/examples_dialog.h"
#include "app/window/main_window.h"
#include "app/window/menus.h"
#include "io/formats/picture_files.h"
#include "widgets/common/actions.h"
#include "widgets/common/layouts.h"
#include "widgets/panels/tables/table_panel.h"

#include <QDir>
#include <QFileInfo>
#include <QMenu>

namespace topple {
namespace {

void addOpenAndSave(QMenu& menu, MainWindow& window) {
    DocumentFile& file = window.file();
    addTo(menu, {"file.new", tr("&New"), tr("Starts a scene with only a floor"), "", QKeySequence::New},
          [&file] { file.newScene(); });
    addTo(menu,
          {"file.open", tr("&Open…"),
           tr("Opens a scene of Topple, Matter.js, R.U.B.E. or PhysicsEditor, an SVG drawing or a trajectory"), "",
           QKeySequence::Open},
          [&window, &file] {
              if (const QString path = askWhatToOpen(window, tr("Open"), "*.svg *.csv"); !path.isEmpty())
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
    addTo(menu,
          {"file.attach", tr("A&ttach to a Game…"), tr("Watches and records a running Matter.js or planck.js game")},
          [&window] { window.game().askToAttach(); });
    menu.addSeparator();
    addTo(menu, {"file.save", tr("&Save"), tr("Saves the design and this moment"), "", QKeySequence::Save},
          [&file] { file.save(); });
    addTo(menu, {"file.saveAs", tr("Save &As…"), tr("Saves under another name"), "", Qt::CTRL | Qt::SHIFT | Qt::Key_S},
          [&file] { file.saveAs(file.askWhereToSave(tr("Save As"), tr("Topple scenes"), "topple.json")); });
    QAction* keepsDesign =
        addTo(menu,
              {"file.designOnly", tr("Save the &Design Only"),
               tr("Makes this scene always open at its start: Save then leaves out the moment and the view")},
              [&file](bool isOn) { file.setSavesDesignOnly(isOn); });
    keepsDesign->setCheckable(true);
    QObject::connect(&window.workspace().document(), &Document::changed, keepsDesign,
                     [keepsDesign, &window] { keepsDesign->setChecked(window.workspace().design().view.designOnly); });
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
    addTo(menu,
          {"file.export", tr("E&xport…"), tr("Writes a web page, a video, a picture, a table or a file for a game"), "",
           Qt::CTRL | Qt::SHIFT | Qt::Key_E},
          [&window] { window.askToExport(); });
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
}

} // namespace

void fillFileMenu(QMenu& menu, MainWindow& window) {
    addOpenAndSave(menu, window);
    menu.addSeparator();
    addExports(menu, window);
    menu.addSeparator();
    addImports(menu, window);
    menu.addSeparator();
    addTo(menu, {"file.quit", tr("&Quit"), tr("Closes Topple"), "", Qt::CTRL | Qt::Key_Q},
          [&window] { window.close(); });
}

} // namespace topple
