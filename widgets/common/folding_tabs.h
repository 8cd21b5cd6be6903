#pragma once

#include <QTabWidget>

namespace topple {

/// Folds down to its tabs when the current one is clicked, and opens again at a click on any.
class FoldingTabs : public QTabWidget {
    Q_OBJECT

public:
    FoldingTabs();

    bool isFolded() const { return maximumHeight() < QWIDGETSIZE_MAX; }
    void setFolded(bool folded);

Q_SIGNALS:
    /// With the height that it had.
    void unfolded(int height);

private:
    int openHeight_ = 200;
};

} // namespace topple
