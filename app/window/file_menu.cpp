#include "app/window/file_menu.h"

#include "app/window/exchange/importer.h"
#include "app/window/exchange/scene_exporter.h"
#include "app/window/exchange/view_exporter.h"
#include "app/window/files/allowed_files.h"
#include "app/window/files/document_file.h"
#include "app/window/files/picture_offers.h"
#include "app/window/files/recent_files.h"
#include "app/window/help/examples_dialog.h"
#include "io/formats/picture_files.h"
#include "io/formats/registry.h"
#include "widgets/panels/tables/table_panel.h"

#include <QDir>
#include <QFileInfo>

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

} // namespace

FileMenu::FileMenu(QWidget& window, Workspace& workspace, DocumentFile& file, Importer& importer,
                   PictureOffers& pictures, SceneExporter& scenes, ViewExporter& views)
    : QMenu(tr("&File"), &window), window_(window), workspace_(workspace) {
    addOpenAndSave(file);
    addSeparator();
    addImports(importer, pictures);
    addExports(scenes, views);
    addSeparator();
    add({"file.quit", tr("&Quit"), Qt::CTRL | Qt::Key_Q, tr("Closes Topple")}, [this] { window_.close(); });
}

QAction* FileMenu::add(const ActionSpec& spec, const std::function<void()>& handler) {
    QAction* action = makeAction(this, spec, handler);
    addAction(action);
    return action;
}

void FileMenu::addOpenAndSave(DocumentFile& file) {
    add({"file.new", tr("&New"), QKeySequence::New, tr("Starts a scene with only a floor")},
        [&file] { file.newScene(); });
    add({"file.open", tr("&Open…"), QKeySequence::Open,
         tr("Opens a scene of Topple, Matter.js, R.U.B.E. or PhysicsEditor, or an SVG drawing")},
        [this, &file] {
            if (const QString path = askWhatToOpen(window_, tr("Open"), "*.svg"); !path.isEmpty())
                file.open(path);
        });
    QMenu* recent = addMenu(tr("Open &Recent"));
    recent->setObjectName("file.recent");
    connect(this, &QMenu::aboutToShow, this, [this, &file, recent] {
        recent->clear();
        for (const QString& path : recentFiles())
            recent->addAction(literalMenuText(QDir::toNativeSeparators(path), path.size()), this,
                              [&file, path] { file.open(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    add({"file.examples", tr("&Examples…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O,
         tr("Shows the gallery of example scenes")},
        [this] {
            auto* gallery = new ExamplesDialog(&window_);
            gallery->setAttribute(Qt::WA_DeleteOnClose);
            connect(gallery, &ExamplesDialog::chosen, this, &FileMenu::exampleChosen, Qt::QueuedConnection);
            gallery->open();
        });
    addSeparator();
    add({"file.save", tr("&Save"), QKeySequence::Save, tr("Saves the design and this moment")},
        [&file] { file.save(); });
    add({"file.saveAs", tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, tr("Saves under another name")},
        [&file] { file.saveAs(file.askWhereToSave(tr("Save As"), tr("Topple scenes"), "topple.json")); });
    add({"file.saveDesign", tr("Save &Design Only…"), {}, tr("Saves a copy that opens at the start")}, [&file] {
        file.saveDesignOnly(
            file.askWhereToSave(tr("Save Design Only"), tr("Topple scenes"), "topple.json", tr("-design")));
    });
}

void FileMenu::addImports(Importer& importer, PictureOffers& pictures) {
    add({"file.insert", tr("&Insert…"), Qt::CTRL | Qt::SHIFT | Qt::Key_I,
         tr("Adds a scene, an SVG drawing or a picture to this scene")},
        [this, &importer] { importer.insert(askWhatToOpen(window_, tr("Insert"), "*.svg *.png *.jpg *.jpeg")); });
    QAction* find = add({"file.findPictures",
                         tr("&Find Missing Pictures…"),
                         {},
                         tr("Looks for missing pictures by name, in a folder and below it")},
                        [&pictures] { pictures.askToFind(); });
    connect(this, &QMenu::aboutToShow, this,
            [this, find] { find->setEnabled(!missingPictures(workspace_.design()).isEmpty()); });
    QAction* forget = add({"file.forgetAllowed",
                           tr("Forget Allowed Fol&ders"),
                           {},
                           tr("Makes scenes ask again before they read pictures or slides outside their own folders")},
                          [] { forgetAllowed(); });
    connect(this, &QMenu::aboutToShow, this, [forget] { forget->setVisible(!rememberedAccess().allowed.isEmpty()); });
    add({"file.applyState", tr("A&pply State…"), Qt::CTRL | Qt::Key_I,
         tr("Takes values from Topple's CSV, an ammo.js state, a moment or stream rows")},
        [this, &importer] {
            const QString path = askWhatToOpen(window_, tr("Apply State"), "*.csv");
            importer.applyFile(path, window_.findChildren<TablePanel*>());
        });
}

void FileMenu::addExports(SceneExporter& scenes, ViewExporter& views) {
    fillExportMenu(*addMenu(tr("E&xport Scene")), scenes, false);
    QMenu* exportSelection = addMenu(tr("Export Se&lection"));
    fillExportMenu(*exportSelection, scenes, true);
    exportSelection->setEnabled(false);
    connect(&workspace_.selection(), &Selection::changed, exportSelection,
            [this, exportSelection] { exportSelection->setEnabled(!workspace_.selected().bodies.empty()); });
    QAction* again = makeAction(
        this, {"file.exportAgain", {}, Qt::CTRL | Qt::Key_E, tr("Repeats the last export, into the same file")},
        [&scenes] { scenes.write(ExportJob(*scenes.lastExport())); });
    const auto showLastExport = [&scenes, again] {
        const std::optional<ExportJob>& last = scenes.lastExport();
        again->setEnabled(last.has_value());
        again->setText(last ? tr("Export A&gain to %1").arg(literalMenuText(QFileInfo(last->path).fileName()))
                            : tr("Export A&gain"));
    };
    connect(&scenes, &SceneExporter::lastExportChanged, this, showLastExport);
    showLastExport();
    addAction(again);
    QMenu* picture = addMenu(tr("Export &View"));
    picture->addAction(makeAction(this, {"file.exportStill", tr("PNG…"), {}, tr("Writes a picture of any size")},
                                  [&views] { views.askToExportPng(); }));
    picture->addAction(tr("SVG…"), this, [&views] { views.askToExportSvg(); });
    add({"file.exportRun", tr("Export R&un…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E,
         tr("Writes a stretch of the timeline as a video, a GIF or a web page")},
        [&views] { views.askToExportRun(); });
}

} // namespace topple
