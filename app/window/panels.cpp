#include "app/window/panels.h"

#include "model/workspace/qt_text.h"
#include "widgets/actions/canvas_actions.h"
#include "widgets/common/actions.h"
#include "widgets/common/folding_tabs.h"
#include "widgets/common/layouts.h"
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
#include "widgets/panels/warnings_panel.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QSettings>
#include <QTabWidget>

namespace topple {
namespace {

QDockWidget* dockOf(const QTabWidget* tabs) {
    return qobject_cast<QDockWidget*>(tabs->parentWidget());
}

} // namespace

Panels::Panels(QMainWindow& window, Workspace& workspace, Canvas& canvas, const CanvasActions& actions)
    : window_(window), workspace_(workspace) {
    createSideDock();
    createBottomDock();
    createSceneDock(canvas, actions);
}

Panels::~Panels() {
    // The panels use the workspace, so they cannot wait for the window to delete its children.
    delete sceneTabs_;
    delete sideTabs_;
    delete bottomTabs_;
}

void Panels::addDock(QTabWidget* tabs, const char* name, const QString& title, Qt::DockWidgetArea area) {
    tabs->setDocumentMode(true);
    auto* dock = named(name, new QDockWidget(title));
    dock->setFeatures(QDockWidget::DockWidgetClosable);
    dock->setTitleBarWidget(new QWidget); // The tabs are title enough.
    dock->setWidget(tabs);
    window_.addDockWidget(area, dock);
}

void Panels::reveal(QTabWidget* tabs, int tab) {
    tabs->parentWidget()->show();
    tabs->setCurrentIndex(tab);
    if (tabs == bottomTabs_)
        bottomTabs_->setFolded(false);
}

int Panels::addTable(ItemKind kind) {
    return bottomTabs_->addTab(new TablePanel(workspace_, kind), withCapital(toQt(infoOf(kind).plural())));
}

void Panels::createSideDock() {
    window_.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    share_ = new SharePanel(workspace_);
    snapshots_ = new SnapshotsPanel(workspace_);
    addDock(sideTabs_ = new QTabWidget, "sideDock", tr("S&ide Panel"), Qt::RightDockWidgetArea);
    sideTabs_->addTab(new Inspector(workspace_), tr("Inspector"));
    sideTabs_->addTab(snapshots_, tr("Snapshots"));
    sideTabs_->addTab(share_, tr("Share"));
}

void Panels::createBottomDock() {
    auto* warnings = new WarningsPanel(workspace_);
    auto* plots = new PlotsPanel(workspace_);
    layers_ = new LayersPanel(workspace_);
    addDock(bottomTabs_ = new FoldingTabs, "bottomDock", tr("&Bottom Panel"), Qt::BottomDockWidgetArea);
    connect(bottomTabs_, &FoldingTabs::unfolded, this,
            [this](int height) { window_.resizeDocks({dockOf(bottomTabs_)}, {height}, Qt::Vertical); });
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
    script_ = new ScriptPanel(workspace_);
    bottomTabs_->addTab(script_, tr("Script"));
    bottomTabs_->addTab(newEventsPanel(workspace_), tr("Events"));
    connect(script_, &ScriptPanel::wantsAttention, this,
            [this] { reveal(bottomTabs_, bottomTabs_->indexOf(script_)); });
    connect(warnings, &WarningsPanel::countChanged, bottomTabs_, [this, warningsTab](int count) {
        bottomTabs_->setTabText(warningsTab, count == 0 ? tr("Warnings") : tr("Warnings (%1)").arg(count));
    });
    connect(&workspace_.document(), &Document::opened, plots, [this, plots] {
        if (!workspace_.design().view.plots.empty())
            reveal(bottomTabs_, bottomTabs_->indexOf(plots));
    });
}

void Panels::createSceneDock(Canvas& canvas, const CanvasActions& actions) {
    window_.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    prefabs_ = new PrefabsPanel(workspace_, canvas);
    addDock(sceneTabs_ = new QTabWidget, "sceneDock", tr("Outliner and P&refabs"), Qt::LeftDockWidgetArea);
    sceneTabs_->addTab(newOutliner(workspace_, actions.organise + prefabs_->menuActions()), tr("Outliner"));
    sceneTabs_->addTab(prefabs_, tr("Prefabs"));
    sceneTabs_->parentWidget()->hide(); // The dock stays hidden until it is asked for or needed.
    connect(prefabs_, &PrefabsPanel::made, this, [this] { reveal(sceneTabs_, 1); });
    for (const char* name : {"arrange.lock", "arrange.hide"})
        connect(actions.findChild<QAction*>(name), &QAction::triggered, this, [this] { reveal(sceneTabs_, 0); });
}

void Panels::fillMenu(QMenu& menu, QWidget& canvas) {
    dockOf(sceneTabs_)->toggleViewAction()->setShortcut(Qt::Key_F4);
    QMenu* panels = menu.addMenu(tr("Go to &Panel"));
    const QStringList byDigit{tr("Script"), tr("Bodies"),   tr("Shapes"),    tr("Joints"),    tr("Layers"),
                              tr("Plots"),  tr("Warnings"), tr("Inspector"), tr("Snapshots"), tr("Share")};
    panels->addAction(makeAction(&menu,
                                 {"view.canvas", tr("Canvas"), tr("Gives the keyboard to the canvas"), "", Qt::Key_F6},
                                 [&canvas] { canvas.setFocus(); }));
    for (QTabWidget* tabs : std::initializer_list<QTabWidget*>{sceneTabs_, bottomTabs_, sideTabs_}) {
        menu.addAction(dockOf(tabs)->toggleViewAction());
        for (int tab = 0; tab < tabs->count(); ++tab) {
            if (!tabs->isTabVisible(tab)) // A table that shows only while its kind is in use gets no action.
                continue;
            const auto digit = byDigit.indexOf(tabs->tabText(tab));
            const QKeySequence shortcut =
                digit < 0 ? QKeySequence() : QKeySequence(Qt::CTRL | Qt::Key(Qt::Key_0 + digit));
            panels->addAction(
                makeAction(&menu, {"view.panel", tabs->tabText(tab), "", "", shortcut}, [this, tabs, tab] {
                    reveal(tabs, tab);
                    tabs->setFocus(Qt::ShortcutFocusReason);
                }));
        }
    }
}

void Panels::restoreLayout() {
    const QSettings settings;
    if (!window_.restoreState(settings.value("window/state").toByteArray())) {
        window_.resizeDocks({dockOf(sideTabs_)}, {280}, Qt::Horizontal);
        window_.resizeDocks({dockOf(bottomTabs_)}, {200}, Qt::Vertical);
    }
    bottomTabs_->setFolded(settings.value("window/folded", true).toBool());
    if (const int tab = settings.value("window/bottomTab").toInt(); bottomTabs_->isTabVisible(tab))
        bottomTabs_->setCurrentIndex(tab);
}

void Panels::saveLayout() const {
    QSettings settings;
    settings.setValue("window/state", window_.saveState());
    settings.setValue("window/folded", bottomTabs_->isFolded());
    settings.setValue("window/bottomTab", bottomTabs_->currentIndex());
}

} // namespace topple
