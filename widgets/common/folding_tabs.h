#pragma once

#include <QTabWidget>

class QAction;
class QSplitter;

namespace topple {

/// The lower part of a vertical splitter. Its tabs are at the bottom, where they stay as it is resized. A click on the
/// current tab folds it down to its tabs, and a click on any opens it again.
class FoldingTabs : public QTabWidget {
    Q_OBJECT

public:
    /// Adds itself to the splitter, which must have its upper part already.
    explicit FoldingTabs(QSplitter& splitter);

    bool isFolded() const { return maximumHeight() < QWIDGETSIZE_MAX; }
    void setFolded(bool folded);
    /// The height that it has when it is neither folded nor enlarged.
    int usualHeight() const { return usualHeight_; }
    void setUsualHeight(int height);
    /// While this action is checked, the tabs take all the height that the upper part can spare.
    QAction* enlargeAction() const { return enlarge_; }

private:
    void takeHeight();

    QSplitter& splitter_;
    QAction* enlarge_;
    int usualHeight_ = 0;
};

} // namespace topple
