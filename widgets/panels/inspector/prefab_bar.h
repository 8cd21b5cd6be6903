#pragma once

#include <QWidget>

#include <functional>

class QCheckBox;
class QToolButton;

namespace topple {

class Workspace;

/// For a selected copy of a prefab: chooses whether edits change only that copy, and reverts all its overrides.
class PrefabBar : public QWidget {
public:
    PrefabBar(Workspace& workspace, const std::function<void()>& switched);

    /// Hides the bar unless there are other copies.
    void showSelection(bool hasOtherCopies);

private:
    Workspace& workspace_;
    QCheckBox* onlyThis_;
    QToolButton* revert_;
};

} // namespace topple
