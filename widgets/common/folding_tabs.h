#pragma once

#include <QTabWidget>

namespace topple {

/// A tab widget that folds down to its tabs when the current one is clicked, and opens again at a click on any.
class FoldingTabs : public QTabWidget {
    Q_OBJECT

public:
    FoldingTabs();

    bool isFolded() const { return maximumHeight() < QWIDGETSIZE_MAX; }
    void setFolded(bool folded);

Q_SIGNALS:
    /// Gives the height that the widget had before it was folded.
    void unfolded(int height);

private:
    int openHeight_ = 200;
};

} // namespace topple
