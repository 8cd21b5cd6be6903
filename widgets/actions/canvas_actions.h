#pragma once

#include "widgets/actions/selection_commands.h"

#include <QAction>

namespace topple {

/// Owns the actions that work on a canvas, in lists for menus and tool bars. The lists hold separators and submenus
/// too.
class CanvasActions : public QObject {
    Q_OBJECT

public:
    CanvasActions(Workspace& workspace, Canvas& canvas, QObject* parent);

    /// Returns the action with that object name, which must exist.
    QAction* named(const char* name) const { return findChild<QAction*>(name); }
    /// Whether Drive with Arrow Keys would find a joint in the selection.
    bool canDrive() const { return !commands_.drivableJoints().empty(); }

    QList<QAction*> tools;
    QList<QAction*> edit;
    QList<QAction*> organise; ///< These actions begin the list `arrange`, and the outliner offers them too.
    QList<QAction*> arrange;
    QList<QAction*> view;
    QList<QAction*> overlays;
    QList<QAction*> arrows;

private:
    SelectionCommands commands_;
};

} // namespace topple
