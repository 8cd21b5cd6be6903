#include "app/window/panels.h"

#include "app/window/canvas_area.h"
#include "model/workspace/qt_text.h"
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
#include "widgets/panels/tables/other_tables.h"
#include "widgets/panels/tables/table_panel.h"
#include "widgets/panels/timeline/events_panel.h"
#include "widgets/panels/timeline/snapshots_panel.h"
#include "widgets/panels/trials/trials_panel.h"
#include "widgets/panels/warnings_panel.h"

#include <QSettings>
#include <QSplitter>

namespace topple {
namespace {

constexpr int kSideWidth = 266;
constexpr int kSceneTabsWidth = 240;
constexpr int kBottomHeight = 212;

QSplitter* newSplitter(Qt::Orientation orientation) {
    auto* splitter = new QSplitter(orientation);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(1);
    return splitter;
}

} // namespace

Panels::Panels(Workspace& workspace, CanvasArea& area)
    : workspace_(workspace), columns_(newSplitter(Qt::Horizontal)), rows_(newSplitter(Qt::Vertical)),
      upperRow_(newSplitter(Qt::Horizontal)), sceneTabs_(new QTabWidget), sideTabs_(new QTabWidget) {
    upperRow_->addWidget(sceneTabs_);
    upperRow_->addWidget(&area);
    upperRow_->setStretchFactor(1, 1);
    rows_->addWidget(upperRow_);
    bottomTabs_ = new FoldingTabs(*rows_);
    columns_->addWidget(rows_);
    columns_->addWidget(sideTabs_);
    columns_->setStretchFactor(0, 1);
    addToggle(sceneTabs_, "scenePanel", tr("Outliner and P&refabs"), false);
    addToggle(bottomTabs_, "bottomPanel", tr("&Bottom Panel"), true);
    addToggle(sideTabs_, "sidePanel", tr("S&ide Panel"), true);
    toggles_[sceneTabs_]->setShortcut(Qt::Key_F4);
    connect(bottomTabs_->enlargeAction(), &QAction::toggled, this, &Panels::showGroups);
    createSideTabs();
    createBottomTabs();
    createSceneTabs(area);
    showGroups();
}

Panels::~Panels() {
    // The panels use the workspace, so they cannot wait for the window to delete its children.
    delete sceneTabs_;
    delete sideTabs_;
    delete bottomTabs_;
}

QWidget* Panels::root() const {
    return columns_;
}

void Panels::addToggle(QTabWidget* tabs, const char* name, const QString& text, bool isShown) {
    named(name, tabs)->setDocumentMode(true);
    QAction* toggle = toggles_[tabs] = checkable(new QAction(text, this), isShown);
    connect(toggle, &QAction::toggled, this, [this] {
        bottomTabs_->enlargeAction()->setChecked(false);
        showGroups();
    });
}

void Panels::showGroups() {
    const bool isEnlarged = bottomTabs_->enlargeAction()->isChecked();
    for (const auto& [tabs, toggle] : toggles_)
        tabs->setHidden(isEnlarged ? tabs != bottomTabs_ : !toggle->isChecked());
}

void Panels::reveal(QTabWidget* tabs, int tab) {
    toggles_[tabs]->setChecked(true);
    tabs->setTabVisible(tab, true);
    tabs->setCurrentIndex(tab);
    if (tabs == bottomTabs_)
        bottomTabs_->setFolded(false);
    else
        bottomTabs_->enlargeAction()->setChecked(false);
}

void Panels::createSideTabs() {
    share_ = new SharePanel(workspace_);
    snapshots_ = new SnapshotsPanel(workspace_);
    sideTabs_->addTab(new Inspector(workspace_), tr("Inspector"));
    sideTabs_->addTab(snapshots_, tr("Snapshots"));
    sideTabs_->addTab(share_, tr("Share"));
}

void Panels::createBottomTabs() {
    for (const ItemKind kind : {ItemKind::Body, ItemKind::Shape, ItemKind::Joint})
        bottomTabs_->addTab(new TablePanel(workspace_, kind), withCapital(toQt(infoOf(kind).plural())));
    bottomTabs_->addTab(newOtherTables(workspace_), tr("Other Items"));
    bottomTabs_->addTab(layers_ = new LayersPanel(workspace_), tr("Layers"));
    const int plotsTab = bottomTabs_->addTab(plots_ = new PlotsPanel(workspace_), tr("Plots"));
    const int trialsTab = bottomTabs_->addTab(new TrialsPanel(workspace_), tr("Trials"));
    bottomTabs_->setTabVisible(trialsTab, false); // It appears when it is first asked for.
    connect(plots_, &PlotsPanel::trialsWanted, this, [this, trialsTab] { reveal(bottomTabs_, trialsTab); });
    const int scriptTab = bottomTabs_->addTab(script_ = new ScriptPanel(workspace_), tr("Script"));
    bottomTabs_->addTab(newEventsPanel(workspace_), tr("Events"));
    // This tab is the last, as its title changes in width.
    auto* warnings = new WarningsPanel(workspace_);
    const int warningsTab = bottomTabs_->addTab(warnings, tr("Warnings"));
    connect(warnings, &WarningsPanel::countChanged, bottomTabs_, [this, warningsTab](int count) {
        bottomTabs_->setTabText(warningsTab, count == 0 ? tr("Warnings") : tr("Warnings (%1)").arg(count));
    });
    connect(script_, &ScriptPanel::wantsAttention, this, [this, scriptTab] { reveal(bottomTabs_, scriptTab); });
    connect(plots_, &PlotsPanel::plotAdded, this, [this, plotsTab] { reveal(bottomTabs_, plotsTab); });
    connect(&workspace_.document(), &Document::opened, plots_, [this, plotsTab, trialsTab] {
        const bool hasTrials = !workspace_.design().view.trials.columns.empty();
        if (!hasTrials && bottomTabs_->currentIndex() == trialsTab)
            bottomTabs_->setCurrentIndex(0);
        bottomTabs_->setTabVisible(trialsTab, hasTrials);
        if (hasTrials && workspace_.design().view.plots.empty())
            reveal(bottomTabs_, trialsTab);
        else if (!workspace_.design().view.plots.empty())
            reveal(bottomTabs_, plotsTab);
        else if (bottomTabs_->currentIndex() == plotsTab)
            bottomTabs_->setCurrentIndex(0);
    });
}

void Panels::createSceneTabs(CanvasArea& area) {
    const CanvasActions& actions = area.canvasActions;
    prefabs_ = new PrefabsPanel(workspace_, area.canvas);
    sceneTabs_->addTab(newOutliner(workspace_, actions.organise + prefabs_->menuActions()), tr("Outliner"));
    sceneTabs_->addTab(prefabs_, tr("Prefabs"));
    connect(prefabs_, &PrefabsPanel::made, this, [this] { reveal(sceneTabs_, 1); });
    for (const char* name : {"arrange.lock", "arrange.hide"})
        connect(actions.named(name), &QAction::triggered, this, [this] { reveal(sceneTabs_, 0); });
}

void Panels::fillMenu(QMenu& menu, QWidget& canvas) {
    QMenu* panels = menu.addMenu(tr("Go to &Panel"));
    const QStringList byDigit{tr("Script"), tr("Bodies"),   tr("Shapes"),    tr("Joints"),    tr("Layers"),
                              tr("Plots"),  tr("Warnings"), tr("Inspector"), tr("Snapshots"), tr("Share")};
    panels->addAction(makeAction(&menu,
                                 {"view.canvas", tr("Canvas"), tr("Gives the keyboard to the canvas"), "", Qt::Key_F6},
                                 [&canvas] { canvas.setFocus(); }));
    for (QTabWidget* tabs : std::initializer_list<QTabWidget*>{sceneTabs_, bottomTabs_, sideTabs_}) {
        menu.addAction(toggles_[tabs]);
        for (int tab = 0; tab < tabs->count(); ++tab) {
            const QString title = tabs->tabText(tab);
            const auto digit = byDigit.indexOf(title);
            const QKeySequence shortcut =
                digit < 0 ? QKeySequence() : QKeySequence(Qt::CTRL | Qt::Key(Qt::Key_0 + digit));
            panels->addAction(makeAction(
                &menu, {"panel." + title.toLower(), title, tr("Shows this panel"), "", shortcut}, [this, tabs, tab] {
                    reveal(tabs, tab);
                    tabs->setFocus(Qt::ShortcutFocusReason);
                }));
        }
    }
    menu.addAction(bottomTabs_->enlargeAction());
}

void Panels::restoreLayout() {
    QSettings settings;
    settings.beginGroup("panels");
    // Only the canvas stretches, so it takes what the others leave, whatever size it is given here.
    columns_->setSizes({1, settings.value("sideWidth", kSideWidth).toInt()});
    upperRow_->setSizes({settings.value("sceneWidth", kSceneTabsWidth).toInt(), 1});
    bottomTabs_->setUsualHeight(settings.value("bottomHeight", kBottomHeight).toInt());
    bottomTabs_->setFolded(settings.value("folded").toBool());
    if (const int tab = settings.value("bottomTab").toInt(); bottomTabs_->isTabVisible(tab))
        bottomTabs_->setCurrentIndex(tab);
    for (const auto& [tabs, toggle] : toggles_)
        toggle->setChecked(settings.value(tabs->objectName(), toggle->isChecked()).toBool());
}

void Panels::saveLayout() const {
    QSettings settings;
    settings.beginGroup("panels");
    if (sideTabs_->isVisible())
        settings.setValue("sideWidth", sideTabs_->width());
    if (sceneTabs_->isVisible())
        settings.setValue("sceneWidth", sceneTabs_->width());
    settings.setValue("bottomHeight", bottomTabs_->usualHeight());
    settings.setValue("folded", bottomTabs_->isFolded());
    settings.setValue("bottomTab", bottomTabs_->currentIndex());
    for (const auto& [tabs, toggle] : toggles_)
        settings.setValue(tabs->objectName(), toggle->isChecked());
}

} // namespace topple
