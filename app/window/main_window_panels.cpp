#include "app/window/main_window.h"

#include "app/window/file_controller.h"
#include "app/window/status_line.h"
#include "widgets/canvas/canvas.h"
#include "widgets/canvas/canvas_actions.h"
#include "widgets/common/folding_tabs.h"
#include "widgets/common/notice_bar.h"
#include "widgets/common/plain_text.h"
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
#include "widgets/style/theme.h"

#include <QDockWidget>
#include <QGridLayout>
#include <QTabWidget>
#include <QToolButton>

namespace topple {
namespace {

/// The scene's description, where it covers nothing.
QLabel* newCaption(Workspace& workspace) {
    QLabel* caption = plainLabel("caption", true, Qt::AlignCenter);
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
    connect(script, &ScriptPanel::typingChanged, files_.get(), &FileController::backUpTyping);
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

} // namespace topple
