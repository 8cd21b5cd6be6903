#include "app/window/main_window.h"

#include "app/window/arrangement_offer.h"
#include "app/window/examples_dialog.h"
#include "app/window/file_controller.h"
#include "app/window/picture_watcher.h"
#include "app/window/status_line.h"
#include "io/formats/base/pictures.h"
#include "io/formats/disk.h"
#include "widgets/canvas/canvas.h"
#include "widgets/canvas/canvas_actions.h"
#include "widgets/canvas/insertion.h"
#include "widgets/common/folding_tabs.h"
#include "widgets/common/notice_bar.h"
#include "widgets/panels/inspector/inspector.h"
#include "widgets/panels/layers/layers_panel.h"
#include "widgets/panels/outliner/outliner.h"
#include "widgets/panels/plots/plots_panel.h"
#include "widgets/panels/prefabs/prefabs_panel.h"
#include "widgets/panels/script/script_panel.h"
#include "widgets/panels/share/share_panel.h"
#include "widgets/panels/tables/table_panel.h"
#include "widgets/panels/timeline/events_panel.h"
#include "widgets/panels/timeline/snapshots_panel.h"
#include "widgets/panels/timeline/transport_bar.h"
#include "widgets/panels/warnings_panel.h"
#include "widgets/present/present_window.h"
#include "widgets/style/theme.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QFileInfo>
#include <QGridLayout>
#include <QLabel>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QTabWidget>
#include <QToolButton>

namespace topple {
namespace {

/// The scene's description, where it covers nothing.
QLabel* newCaption(Workspace& workspace) {
    auto* caption = new QLabel;
    caption->setObjectName("caption");
    caption->setTextFormat(Qt::PlainText);
    caption->setAlignment(Qt::AlignCenter);
    caption->setWordWrap(true);
    caption->setContentsMargins(10, 4, 10, 4);
    caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QObject::connect(&workspace.document(), &Document::changed, caption, [caption, &workspace] {
        const QString text = workspace.design().view.description.simplified();
        caption->setText(text.size() > 300 ? text.left(300) + "…" : text);
        caption->setHidden(text.isEmpty());
    });
    return caption;
}

} // namespace

MainWindow::MainWindow() {
    const bool desktopIsDark = palette().color(QPalette::Window).lightness() < 128;
    applyTheme(QSettings().value("darkTheme", desktopIsDark).toBool() ? Theme::night() : Theme::light());
    setWindowIcon(themedIcon("topple"));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    createCentre();
    files_ = std::make_unique<FileController>(workspace_, *this, *canvas_, *notice_);
    createToolStrip();
    createPanels();
    createScenePanels();
    createMenus();
    connectNotices();
    connect(files_.get(), &FileController::nameChanged, this, &MainWindow::showTitle);
    connect(&workspace_.document(), &Document::historyChanged, this, &MainWindow::showTitle);
    showTitle();
    restoreLayout();
    canvas_->setFocus();
}

MainWindow::~MainWindow() {
    // The children work on the workspace, which as a member would otherwise go before them.
    hide();
    qDeleteAll(findChildren<PresentWindow*>());
    files_.reset();
    delete sceneTabs_;
    delete canvasActions_;
    delete sideTabs_;
    delete bottomTabs_;
    delete centralWidget();
    delete statusBar();
}

void MainWindow::start(const QString& path) {
    if (files_->offerRecovery() || (!path.isEmpty() && files_->open(path)))
        return;
    QSettings settings;
    if (const QString last = settings.value("lastFile").toString();
        path.isEmpty() && !settings.value("welcomed").toBool())
        playExample(examplePaths().front());
    else if (!path.isEmpty() || !QFileInfo(last).isFile() || !files_->open(last))
        files_->newScene();
    settings.setValue("welcomed", true);
}

void MainWindow::playExample(const QString& path) {
    if (!files_->openExample(path))
        return;
    workspace_.simulation().setRunning(true);
    canvas_->setFocus();
}

void MainWindow::createCentre() {
    canvas_ = new Canvas(workspace_);
    canvasActions_ = new CanvasActions(workspace_, *canvas_, this);
    notice_ = new NoticeBar(canvas_);
    transport_ = new TransportBar(workspace_);
    auto* ghost = canvasActions_->findChild<QAction*>("overlay.ghost");
    ghost->setIcon(themedIcon("previous-run"));
    transport_->addActions({ghost, transport_->findChild<QAction*>("run.replayInputs")});
    for (const QToolButton* button : transport_->findChildren<QToolButton*>())
        connect(button, &QToolButton::clicked, canvas_, qOverload<>(&QWidget::setFocus));
    auto* centre = new QWidget;
    auto* layout = new QVBoxLayout(centre);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(newCaption(workspace_));
    layout->addWidget(canvas_, 1);
    layout->addWidget(transport_);
    setCentralWidget(centre);
    connect(canvas_, &QWidget::customContextMenuRequested, this, &MainWindow::showContextMenu);
}

void MainWindow::createToolStrip() {
    constexpr int kColumns = 2;
    auto* strip = new QToolBar(tr("Tools"));
    strip->setObjectName("tools");
    strip->setMovable(false);
    QGridLayout* group = nullptr;
    for (QAction* tool : canvasActions_->tools()) {
        if (tool->isSeparator()) {
            strip->addSeparator();
            group = nullptr;
            continue;
        }
        if (!group) {
            auto* holder = new QWidget;
            group = new QGridLayout(holder);
            group->setContentsMargins({});
            group->setSpacing(1);
            strip->addWidget(holder);
        }
        auto* button = new QToolButton;
        button->setDefaultAction(tool);
        button->setAutoRaise(true);
        button->setIconSize({22, 22});
        button->setFixedSize(32, 29); // All fit a screen 720 pixels high.
        group->addWidget(button, group->count() / kColumns, group->count() % kColumns);
        connect(tool, &QAction::triggered, canvas_, qOverload<>(&QWidget::setFocus));
    }
    addToolBar(Qt::LeftToolBarArea, strip);
    connect(&workspace_.document(), &Document::opened, canvasActions_->tools().front(), &QAction::trigger);
}

void MainWindow::addDock(QTabWidget* tabs, const char* name, const QString& title, Qt::DockWidgetArea area) {
    tabs->setDocumentMode(true);
    auto* dock = new QDockWidget(title);
    dock->setObjectName(name);
    dock->setFeatures(QDockWidget::DockWidgetClosable);
    dock->setTitleBarWidget(new QWidget); // The tabs are title enough.
    dock->setWidget(tabs);
    addDockWidget(area, dock);
}

void MainWindow::reveal(QTabWidget* tabs, int tab) {
    tabs->parentWidget()->show();
    tabs->setCurrentIndex(tab);
    if (tabs == bottomTabs_)
        bottomTabs_->setFolded(false);
}

int MainWindow::addTable(ItemKind kind) {
    return bottomTabs_->addTab(new TablePanel(workspace_, kind), withCapital(infoOf(kind).plural()));
}

void MainWindow::createPanels() {
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    share_ = new SharePanel(workspace_);
    snapshots_ = new SnapshotsPanel(workspace_);
    addDock(sideTabs_ = new QTabWidget, "sideDock", tr("S&ide Panel"), Qt::RightDockWidgetArea);
    sideTabs_->addTab(new Inspector(workspace_), tr("Inspector"));
    sideTabs_->addTab(snapshots_, tr("Snapshots"));
    sideTabs_->addTab(share_, tr("Share"));

    auto* warnings = new WarningsPanel(workspace_);
    auto* plots = new PlotsPanel(workspace_);
    layers_ = new LayersPanel(workspace_);
    addDock(bottomTabs_ = new FoldingTabs, "bottomDock", tr("&Bottom Panel"), Qt::BottomDockWidgetArea);
    connect(bottomTabs_, &FoldingTabs::unfolded, this,
            [this](int height) { resizeDocks({findChild<QDockWidget*>("bottomDock")}, {height}, Qt::Vertical); });
    for (const ItemKind kind : {ItemKind::Body, ItemKind::Shape, ItemKind::Joint})
        addTable(kind);
    OtherKinds::forEach([this]<class Item>() {
        if (!Traits<Item>::info.hasPlace)
            return;
        const auto showIfUsed = [this, tab = addTable(kKindOf<Item>)] {
            bottomTabs_->setTabVisible(tab, !ofKind<Item>(workspace_.design()).empty());
        };
        connect(&workspace_.document(), &Document::changed, bottomTabs_, showIfUsed);
        showIfUsed();
    });
    bottomTabs_->addTab(layers_, tr("Layers"));
    bottomTabs_->addTab(plots, tr("Plots"));
    const int warningsTab = bottomTabs_->addTab(warnings, tr("Warnings"));
    auto* script = new ScriptPanel(workspace_);
    bottomTabs_->addTab(script, tr("Script"));
    bottomTabs_->addTab(new EventsPanel(workspace_), tr("Events"));
    connect(script, &ScriptPanel::wantsAttention, this,
            [this, script] { reveal(bottomTabs_, bottomTabs_->indexOf(script)); });
    connect(warnings, &WarningsPanel::countChanged, bottomTabs_, [this, warningsTab](int count) {
        bottomTabs_->setTabText(warningsTab, count == 0 ? tr("Warnings") : tr("Warnings (%1)").arg(count));
    });
    connect(&workspace_.document(), &Document::opened, plots, [this, plots] {
        if (!workspace_.design().view.plots.empty())
            reveal(bottomTabs_, bottomTabs_->indexOf(plots));
    });

    auto* status = new StatusLine(workspace_);
    setStatusBar(status);
    status->setHint(canvas_->tool().hint);
    connect(canvas_, &Canvas::hintChanged, status, &StatusLine::setHint);
    connect(canvas_, &Canvas::cursorMoved, status, &StatusLine::setCursorPosition);
    connect(share_, &SharePanel::viewerCountChanged, status, &StatusLine::setViewerCount);
    connect(canvas_, &Canvas::viewChanged, share_, [this] {
        if (!presentation_)
            share_->setPresenterView(canvas_->visibleArea());
    });
}

void MainWindow::createScenePanels() {
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    prefabs_ = new PrefabsPanel(workspace_, *canvas_);
    addDock(sceneTabs_ = new QTabWidget, "sceneDock", tr("Outliner and P&refabs"), Qt::LeftDockWidgetArea);
    sceneTabs_->addTab(new Outliner(workspace_, canvasActions_->organiseActions() + prefabs_->menuActions()),
                       tr("Outliner"));
    sceneTabs_->addTab(prefabs_, tr("Prefabs"));
    sceneTabs_->parentWidget()->hide(); // Until it is asked for, or needed.
    connect(prefabs_, &PrefabsPanel::made, this, [this] { reveal(sceneTabs_, 1); });
    for (const char* name : {"arrange.lock", "arrange.hide"})
        connect(canvasActions_->findChild<QAction*>(name), &QAction::triggered, this,
                [this] { reveal(sceneTabs_, 0); });
}

void MainWindow::applyFile(const QString& path) {
    try {
        const QByteArray bytes = QFileInfo(path).isFile() ? readFile(path) : QByteArray();
        QList<TablePanel*> tables = findChildren<TablePanel*>();
        std::ranges::stable_partition(tables, &QWidget::isVisible);
        const auto table = std::ranges::find_if(tables, [&](const TablePanel* each) { return each->fitsCsv(bytes); });
        if (table == tables.end())
            files_->applyStateFrom(path);
        else if (const QString refusal = (*table)->applyCsv(bytes); !refusal.isEmpty())
            throw FileError(QFileInfo(path).fileName(), refusal);
    } catch (const FileError& error) {
        files_->showError(tr("The state cannot be applied"), error.lines());
    }
}

void MainWindow::connectNotices() {
    new PictureWatcher(workspace_, notice_);
    using Tone = NoticeBar::Tone;
    new ArrangementOffer(workspace_, *notice_);
    connect(&workspace_.simulation(), &Simulation::lostBodies, notice_,
            [this](const QString& notice) { notice_->flash(Tone::Warning, notice); });
    connect(&workspace_, &Workspace::refused, notice_,
            [this](const QString& reason) { notice_->flash(Tone::Error, reason); });
    connect(snapshots_, &SnapshotsPanel::taken, notice_,
            [this](const QString& name) { notice_->flash(Tone::Information, tr("Snapshot \"%1\" taken").arg(name)); });
    connect(&workspace_.simulation(), &Simulation::resumedInexactly, notice_,
            [this](const QString& reason) { notice_->post(Tone::Warning, reason); });
    connect(&workspace_.simulation(), &Simulation::snapshotOutdated, notice_, [this] {
        notice_->flash(Tone::Warning,
                       tr("The design has changed since this snapshot, so the run may go on differently"));
    });
    connect(&workspace_.simulation(), &Simulation::halted, notice_,
            [this](const QString& reason, const std::vector<BodyId>& bodies) {
                notice_->post(Tone::Error, tr("Halted at the last good step: %1").arg(reason));
                if (!bodies.empty())
                    workspace_.selection().set({.bodies = {bodies.begin(), bodies.end()}});
                connect(
                    &workspace_.document(), &Document::changed, notice_,
                    [this, halt = notice_->text()] {
                        if (notice_->text() == halt)
                            notice_->hide();
                    },
                    Qt::SingleShotConnection);
            });
}

void MainWindow::restoreLayout() {
    const QSettings settings;
    if (!restoreGeometry(settings.value("window/geometry").toByteArray())) {
        const QSize usual(1440, 900);
        resize(usual.boundedTo(screen()->availableSize() * 0.93)); // The rest is for the frame.
        if (size() != usual)
            setWindowState(Qt::WindowMaximized);
    }
    if (!restoreState(settings.value("window/state").toByteArray())) {
        resizeDocks({findChild<QDockWidget*>("sideDock")}, {280}, Qt::Horizontal);
        resizeDocks({findChild<QDockWidget*>("bottomDock")}, {200}, Qt::Vertical);
    }
    bottomTabs_->setFolded(settings.value("window/folded", true).toBool());
    if (const int tab = settings.value("window/bottomTab").toInt(); bottomTabs_->isTabVisible(tab))
        bottomTabs_->setCurrentIndex(tab);
}

void MainWindow::showTitle() {
    setWindowTitle(tr("%1[*] – Topple").arg(QString(files_->name()).replace("[*]", "[*][*]")));
    setWindowModified(workspace_.document().isModified());
}

bool MainWindow::event(QEvent* event) {
    // Space plays and pauses, but a button that was reached by keyboard needs it more.
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space) {
        if (const auto* button = qobject_cast<QAbstractButton*>(QApplication::focusWidget());
            button && testAttribute(Qt::WA_KeyboardFocusChange) && !button->underMouse()) {
            event->accept();
            return true;
        }
    }
    return QMainWindow::event(event);
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
    // Done with a panel: tools and motors need the keys again.
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Escape)
        canvas_->setFocus();
    else
        QMainWindow::keyPressEvent(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (presentation_)
        presentation_->close();
    event->setAccepted(files_->mayClose());
    if (!event->isAccepted())
        return;
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("window/state", saveState());
    settings.setValue("window/folded", bottomTabs_->isFolded());
    settings.setValue("lastFile", files_->path());
    settings.setValue("window/bottomTab", bottomTabs_->currentIndex());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->urls().value(0).isLocalFile() || event->mimeData()->hasImage())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->acceptProposedAction();
    const QPointF onCanvas = canvas_->mapFrom(this, event->position());
    const auto at =
        canvas_->rect().contains(onCanvas.toPoint()) ? std::optional(canvas_->toWorld(onCanvas)) : std::nullopt;
    // Later, so that a question does not hold up the program that the file came from.
    QTimer::singleShot(0, this,
                       [this, at, path = event->mimeData()->urls().value(0).toLocalFile(),
                        pixels = event->mimeData()->imageData().value<QImage>()] {
                           try {
                               if (path.isEmpty())
                                   insertPicture(*canvas_, pictureOf(pixels), at);
                               else if (namesPicture(path) || path.endsWith(".svg", Qt::CaseInsensitive))
                                   files_->insert(path, at);
                               else
                                   files_->open(path);
                           } catch (const FileError& error) {
                               files_->showError(tr("The picture cannot be inserted"), error.lines());
                           }
                       });
}

} // namespace topple
