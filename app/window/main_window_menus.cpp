#include "app/window/main_window.h"

#include "app/window/allowed_files.h"
#include "app/window/commands_dialog.h"
#include "app/window/examples_dialog.h"
#include "app/window/file_controller.h"
#include "app/window/manual_view.h"
#include "io/formats/picture_files.h"
#include "io/formats/registry.h"
#include "model/history/player.h"
#include "widgets/canvas/canvas.h"
#include "widgets/canvas/canvas_actions.h"
#include "widgets/common/actions.h"
#include "widgets/common/folding_tabs.h"
#include "widgets/panels/layers/layers_panel.h"
#include "widgets/panels/prefabs/prefabs_panel.h"
#include "widgets/panels/timeline/snapshots_panel.h"
#include "widgets/panels/timeline/transport_bar.h"

#include <QApplication>
#include <QDir>
#include <QDockWidget>
#include <QFileInfo>
#include <QInputDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>
#include <QTabWidget>

namespace topple {
namespace {

constexpr std::size_t kMebibyte = std::size_t{1} << 20;
constexpr int kSmallestTimelineMemory = 16;

int timelineMemorySetting() {
    return std::max(kSmallestTimelineMemory,
                    QSettings().value("timelineMemory", int(kDefaultMemoryCap / kMebibyte)).toInt());
}

} // namespace

void MainWindow::createMenus() {
    fillFileMenu(*menuBar()->addMenu(tr("&File")));
    fillEditMenu(*menuBar()->addMenu(tr("&Edit")));
    menuBar()->addMenu(tr("&Tools"))->addActions(canvasActions_->tools());
    QMenu* arrange = menuBar()->addMenu(tr("&Arrange"));
    arrange->addActions(canvasActions_->arrangeActions());
    arrange->addAction(layers_->ignoreItselfAction());
    arrange->addSeparator();
    arrange->addActions(prefabs_->menuActions());
    fillSimulationMenu(*menuBar()->addMenu(tr("&Simulation")));
    fillViewMenu(*menuBar()->addMenu(tr("&View")));
    fillPresentMenu(*menuBar()->addMenu(tr("&Present")));
    fillHelpMenu(*menuBar()->addMenu(tr("&Help")));
}

void MainWindow::fillFileMenu(QMenu& menu) {
    const auto add = [&](const ActionSpec& spec, auto handler) { menu.addAction(makeAction(this, spec, handler)); };
    add({"file.new", tr("&New"), QKeySequence::New, tr("Starts a scene with only a floor")},
        [this] { files_->newScene(); });
    add({"file.open", tr("&Open…"), QKeySequence::Open,
         tr("Opens a scene of Topple, Matter.js, R.U.B.E. or PhysicsEditor, or an SVG drawing")},
        [this] {
            if (const QString path = files_->askWhatToOpen(tr("Open"), "*.svg"); !path.isEmpty())
                files_->open(path);
        });
    QMenu* recent = menu.addMenu(tr("Open &Recent"));
    recent->setObjectName("file.recent");
    connect(&menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : FileController::recentFiles())
            recent->addAction(literalMenuText(QDir::toNativeSeparators(path), path.size()), this,
                              [this, path] { files_->open(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    add({"file.examples", tr("&Examples…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O,
         tr("Shows the gallery of example scenes")},
        [this] {
            auto* gallery = new ExamplesDialog(this);
            gallery->setAttribute(Qt::WA_DeleteOnClose);
            connect(gallery, &ExamplesDialog::chosen, this, &MainWindow::playExample, Qt::QueuedConnection);
            gallery->open();
        });
    menu.addSeparator();
    add({"file.save", tr("&Save"), QKeySequence::Save, tr("Saves the design and this moment")},
        [this] { files_->save(); });
    add({"file.saveAs", tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, tr("Saves under another name")},
        [this] { files_->saveAs(files_->askWhereToSave(tr("Save As"), tr("Topple scenes"), "topple.json")); });
    add({"file.saveDesign", tr("Save &Design Only…"), {}, tr("Saves a copy that opens at the start")}, [this] {
        files_->saveDesignOnly(
            files_->askWhereToSave(tr("Save Design Only"), tr("Topple scenes"), "topple.json", tr("-design")));
    });
    menu.addSeparator();
    add({"file.insert", tr("&Insert…"), Qt::CTRL | Qt::SHIFT | Qt::Key_I,
         tr("Adds a scene, an SVG drawing or a picture to this scene")},
        [this] { files_->insert(files_->askWhatToOpen(tr("Insert"), "*.svg *.png *.jpg *.jpeg")); });
    add({"file.findPictures",
         tr("&Find Missing Pictures…"),
         {},
         tr("Looks for them by name, in a folder and below it")},
        [this] { files_->askToFindPictures(); });
    connect(&menu, &QMenu::aboutToShow, this, [this, find = menu.actions().constLast()] {
        find->setEnabled(!missingPictures(workspace_.design()).isEmpty());
    });
    add({"file.forgetAllowed",
         tr("Forget Allowed Fol&ders"),
         {},
         tr("Makes scenes ask again before they read pictures or slides outside their own folders")},
        [] { forgetAllowed(); });
    connect(&menu, &QMenu::aboutToShow, this,
            [forget = menu.actions().constLast()] { forget->setVisible(!rememberedAccess().allowed.isEmpty()); });
    add({"file.applyState", tr("A&pply State…"), Qt::CTRL | Qt::Key_I,
         tr("Takes values from Topple's CSV, an ammo.js state, a moment or stream rows")},
        [this] { applyFile(files_->askWhatToOpen(tr("Apply State"), "*.csv")); });
    fillExportMenu(*menu.addMenu(tr("E&xport Scene")), false);
    QMenu* exportSelection = menu.addMenu(tr("Export Se&lection"));
    fillExportMenu(*exportSelection, true);
    exportSelection->setEnabled(false);
    connect(&workspace_.selection(), &Selection::changed, exportSelection,
            [this, exportSelection] { exportSelection->setEnabled(!workspace_.selected().bodies.empty()); });
    QAction* again = makeAction(
        this, {"file.exportAgain", {}, Qt::CTRL | Qt::Key_E, tr("Repeats the last export, into the same file")},
        [this] { files_->exportScene(ExportJob(*files_->lastExport())); });
    const auto showLastExport = [this, again] {
        const std::optional<ExportJob>& last = files_->lastExport();
        again->setEnabled(last.has_value());
        again->setText(last ? tr("Export A&gain to %1").arg(literalMenuText(QFileInfo(last->path).fileName()))
                            : tr("Export A&gain"));
    };
    connect(files_.get(), &FileController::lastExportChanged, this, showLastExport);
    showLastExport();
    menu.addAction(again);
    QMenu* picture = menu.addMenu(tr("Export &View"));
    picture->addAction(makeAction(this, {"file.exportStill", tr("PNG…"), {}, tr("Writes a picture of any size")},
                                  [this] { files_->askToExportStill(); }));
    picture->addAction(tr("SVG…"), this, [this] {
        files_->exportPicture(files_->askWhereToSave(tr("Export View"), "SVG", "svg"), canvas_->asSvg());
    });
    add({"file.exportRun", tr("Export R&un…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E,
         tr("Writes a stretch of the timeline as a video, a GIF or a web page")},
        [this] { files_->askToExportRun(); });
    menu.addSeparator();
    add({"file.quit", tr("&Quit"), Qt::CTRL | Qt::Key_Q, tr("Closes Topple")}, [this] { close(); });
}

void MainWindow::fillExportMenu(QMenu& menu, bool selectionOnly) {
    for (const Format* format : allFormats()) {
        if (format == &nativeFormat() && !selectionOnly)
            continue;
        QAction* action = menu.addAction(format->title() + "…", this, [this, format, selectionOnly] {
            files_->askToExport(*format, selectionOnly);
        });
        action->setObjectName((selectionOnly ? "file.exportSelection." : "file.export.") + format->id());
    }
}

void MainWindow::fillEditMenu(QMenu& menu) {
    Document& document = workspace_.document();
    QAction* undo =
        makeAction(this, {"edit.undo", {}, QKeySequence::Undo, tr("Takes back the last edit, without moving time")},
                   [&document] { document.undo(); });
    QAction* redo =
        makeAction(this, {"edit.redo", {}, {}, tr("Makes the edit again")}, [&document] { document.redo(); });
    undo->setIconText(tr("Undo"));
    redo->setIconText(tr("Redo"));
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    const auto showHistory = [&document, undo, redo] {
        undo->setText(tr("&Undo %1").arg(literalMenuText(document.undoTitle())).trimmed());
        redo->setText(tr("&Redo %1").arg(literalMenuText(document.redoTitle())).trimmed());
        undo->setEnabled(document.canUndo());
        redo->setEnabled(document.canRedo());
    };
    connect(&document, &Document::historyChanged, this, showHistory);
    showHistory();
    menu.addActions({undo, redo});
    menu.addSeparator();
    menu.addActions(canvasActions_->editActions());
}

void MainWindow::fillSimulationMenu(QMenu& menu) {
    for (QAction* action : transport_->menuActions())
        action ? menu.addAction(action) : void(menu.addSeparator());
    menu.addSeparator();
    menu.addActions(snapshots_->menuActions());
    menu.addSeparator();
    workspace_.simulation().setMemoryCap(timelineMemorySetting() * kMebibyte);
    menu.addAction(makeAction(
        this, {"run.memory", tr("Timeline &Memory…"), {}, tr("Sets how much memory the history of a run may take")},
        [this] {
            bool accepted = false;
            const int size =
                QInputDialog::getInt(this, tr("Timeline Memory"), tr("Megabytes for the history of a run:"),
                                     timelineMemorySetting(), kSmallestTimelineMemory, 65'536, 64, &accepted);
            if (!accepted)
                return;
            QSettings().setValue("timelineMemory", size);
            workspace_.simulation().setMemoryCap(size * kMebibyte);
        }));
}

void MainWindow::fillViewMenu(QMenu& menu) {
    menu.addActions(canvasActions_->viewActions());
    menu.addMenu(tr("&Overlays"))->addActions(canvasActions_->overlayActions());
    menu.addSeparator();
    qobject_cast<QDockWidget*>(sceneTabs_->parentWidget())->toggleViewAction()->setShortcut(Qt::Key_F4);
    QMenu* panels = menu.addMenu(tr("Go to &Panel"));
    const QStringList byDigit{tr("Script"), tr("Bodies"),   tr("Shapes"),    tr("Joints"),    tr("Layers"),
                              tr("Plots"),  tr("Warnings"), tr("Inspector"), tr("Snapshots"), tr("Share")};
    panels->addAction(makeAction(this,
                                 {"view.canvas", tr("Canvas"), Qt::Key_F6, tr("Gives the keyboard to the canvas")},
                                 [this] { canvas_->setFocus(); }));
    for (QTabWidget* tabs : std::initializer_list<QTabWidget*>{sceneTabs_, bottomTabs_, sideTabs_}) {
        auto* dock = qobject_cast<QDockWidget*>(tabs->parentWidget());
        menu.addAction(dock->toggleViewAction());
        for (int tab = 0; tab < tabs->count(); ++tab) {
            if (!tabs->isTabVisible(tab)) // It comes and goes.
                continue;
            const auto digit = byDigit.indexOf(tabs->tabText(tab));
            const QKeySequence shortcut =
                digit < 0 ? QKeySequence() : QKeySequence(Qt::CTRL | Qt::Key(Qt::Key_0 + digit));
            panels->addAction(makeAction(this, {"view.panel", tabs->tabText(tab), shortcut, {}}, [this, tabs, tab] {
                reveal(tabs, tab);
                tabs->setFocus(Qt::ShortcutFocusReason);
            }));
        }
    }
    menu.addSeparator();
    QAction* dark = makeAction(
        this, {"view.dark", tr("&Dark Theme"), {}, tr("Switches between the light and the dark look")}, [](bool on) {
            QSettings().setValue("darkTheme", on);
            applyTheme(on ? Theme::night() : Theme::light());
        });
    menu.addAction(checkable(dark, theme().dark));
}

void MainWindow::fillHelpMenu(QMenu& menu) {
    menu.addAction(
        makeAction(this, {"help.guide", tr("&User Guide"), Qt::SHIFT | Qt::Key_F1, tr("Opens the manual")}, [this] {
            ManualView* manual = findChild<ManualView*>() ? findChild<ManualView*>() : new ManualView(this);
            manual->show();
            manual->activateWindow();
        }));
    QAction* commands = makeAction(
        this,
        {"help.commands", tr("&Commands and Shortcuts…"), {}, tr("Finds any command by a few letters, and runs it")},
        [this] {
            auto* dialog = new CommandsDialog(*menuBar(), this);
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            dialog->open();
        });
    commands->setShortcuts({Qt::Key_F1, Qt::CTRL | Qt::SHIFT | Qt::Key_P});
    menu.addAction(commands);
    menu.addAction(makeAction(this, {"help.about", tr("&About Topple"), {}, {}}, [this] {
        QMessageBox::about(
            this, tr("About Topple"),
            tr("Topple %1\nA sandbox and state editor for 2D physics.\n\nBuilt on Box2D by Erin Catto, and Qt %2.")
                .arg(QApplication::applicationVersion(), qVersion()));
    }));
}

void MainWindow::showContextMenu(QPoint position) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addActions(canvasActions_->editActions());
    menu->addSeparator();
    if (workspace_.selected().empty()) {
        menu->addActions(canvasActions_->viewActions());
    } else {
        menu->addActions(canvasActions_->arrangeActions());
        menu->addActions({layers_->ignoreItselfAction(), canvasActions_->arrowActions().constFirst(),
                          findChild<QAction*>("view.follow"), prefabs_->menuActions().constFirst()});
    }
    menu->popup(canvas_->mapToGlobal(position));
}

} // namespace topple
