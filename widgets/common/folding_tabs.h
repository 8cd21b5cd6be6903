#pragma once

#include <QStackedWidget>
#include <QTabBar>
#include <QTabWidget>

namespace topple {

/// A tab widget that folds down to its tabs when the current one is clicked, and opens again at a click on any.
class FoldingTabs : public QTabWidget {
    Q_OBJECT

public:
    FoldingTabs() {
        tabBar()->setToolTip(tr("Click a tab to open it, and again to fold it away"));
        connect(this, &QTabWidget::tabBarClicked, this,
                [this](int tab) { setFolded(!isFolded() && (tab < 0 || tab == currentIndex())); });
    }

    bool isFolded() const { return maximumHeight() < QWIDGETSIZE_MAX; }

    void setFolded(bool folded) {
        if (folded == isFolded())
            return;
        if (folded && isVisible())
            openHeight_ = height();
        findChild<QStackedWidget*>({}, Qt::FindDirectChildrenOnly)->setHidden(folded);
        setMaximumHeight(folded ? tabBar()->sizeHint().height() : QWIDGETSIZE_MAX);
        if (!folded)
            Q_EMIT unfolded(openHeight_);
    }

Q_SIGNALS:
    /// Gives the height that the widget had before it was folded.
    void unfolded(int height);

private:
    int openHeight_ = 200;
};

} // namespace topple
