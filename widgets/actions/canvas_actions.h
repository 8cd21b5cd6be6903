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

    QList<QAction*> tools() const { return tools_; }
    QList<QAction*> editActions() const { return edit_; }
    QList<QAction*> arrangeActions() const { return arrange_; }
    /// These actions begin the list of arrangeActions(), and the outliner offers them too.
    QList<QAction*> organiseActions() const { return organise_; }
    QList<QAction*> viewActions() const { return view_; }
    QList<QAction*> overlayActions() const { return overlays_; }
    QList<QAction*> arrowActions() const { return arrows_; }

private:
    SelectionCommands commands_;
    QList<QAction*> tools_;
    QList<QAction*> edit_;
    QList<QAction*> arrange_;
    QList<QAction*> organise_;
    QList<QAction*> view_;
    QList<QAction*> overlays_;
    QList<QAction*> arrows_;
};

} // namespace topple
