#include "widgets/common/folding_tabs.h"

#include "widgets/common/actions.h"
#include "widgets/common/panel_parts.h"

#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace topple {

FoldingTabs::FoldingTabs(QSplitter& splitter)
    : splitter_(splitter),
      enlarge_(checkable(newAction(this, {"view.enlargePanel", tr("&Enlarge Bottom Panel"),
                                          tr("Gives most of the window to the table, the plots or the script"), "fit",
                                          Qt::SHIFT | Qt::Key_F4}))) {
    setTabPosition(South);
    splitter.addWidget(this);
    splitter.setStretchFactor(0, 1);
    tabBar()->setToolTip(tr("Click a tab to open it, and again to fold it away"));
    enlarge_->setIconText(tr("Enlarge"));
    QToolButton* button = panelButton("enlarge", "fit", enlarge_->iconText());
    button->setDefaultAction(enlarge_);
    setCornerWidget(button, Qt::BottomLeftCorner);

    connect(this, &QTabWidget::tabBarClicked, this,
            [this](int tab) { setFolded(!isFolded() && tab == currentIndex()); });
    connect(enlarge_, &QAction::toggled, this, [this](bool isEnlarged) {
        if (isEnlarged)
            setFolded(false);
        takeHeight();
    });
    connect(&splitter, &QSplitter::splitterMoved, this, [this] {
        if (!isFolded() && !enlarge_->isChecked())
            usualHeight_ = height();
    });
}

void FoldingTabs::setFolded(bool folded) {
    if (folded == isFolded())
        return;
    if (folded)
        enlarge_->setChecked(false);
    findChild<QStackedWidget*>({}, Qt::FindDirectChildrenOnly)->setHidden(folded);
    setMinimumHeight(folded ? tabBar()->sizeHint().height() : 0);
    setMaximumHeight(folded ? tabBar()->sizeHint().height() : QWIDGETSIZE_MAX);
    takeHeight();
}

void FoldingTabs::setUsualHeight(int height) {
    usualHeight_ = height;
    takeHeight();
}

void FoldingTabs::takeHeight() {
    const int whole = splitter_.height() - splitter_.handleWidth();
    const int own = isFolded() ? maximumHeight() : enlarge_->isChecked() ? whole : usualHeight_;
    splitter_.setSizes({std::max(1, whole - own), own});
}

} // namespace topple
