#include "widgets/common/folding_tabs.h"

#include <QStackedWidget>
#include <QTabBar>

namespace topple {

FoldingTabs::FoldingTabs() {
    tabBar()->setToolTip(tr("Click a tab to open it, and again to fold it away"));
    connect(this, &QTabWidget::tabBarClicked, this,
            [this](int tab) { setFolded(!isFolded() && (tab < 0 || tab == currentIndex())); });
}

void FoldingTabs::setFolded(bool folded) {
    if (folded == isFolded())
        return;
    if (folded && isVisible())
        openHeight_ = height();
    findChild<QStackedWidget*>({}, Qt::FindDirectChildrenOnly)->setHidden(folded);
    setMaximumHeight(folded ? tabBar()->sizeHint().height() : QWIDGETSIZE_MAX);
    if (!folded)
        Q_EMIT unfolded(openHeight_);
}

} // namespace topple
