#pragma once

#include "widgets/actions/action_factory.h"
#include "widgets/actions/selection_commands.h"
#include "widgets/painting/camera.h"

namespace topple {

/// Makes an action for each tool, with separators between the groups of tools.
QList<QAction*> makeToolActions(const ActionFactory& make, Canvas& canvas);
/// Makes the actions that cut, copy, paste, delete and select.
QList<QAction*> makeEditActions(const ActionFactory& make, SelectionCommands& commands);
/// Makes the actions that group, lock, hide and reorder the selection.
QList<QAction*> makeOrganiseActions(const ActionFactory& make);
/// Makes the actions that mirror, align and reshape the selection, and set its materials and motors.
QList<QAction*> makeArrangeActions(const ActionFactory& make, SelectionCommands& commands, const ToolContext& context);
/// Makes the actions that move the camera and set the grid.
QList<QAction*> makeViewActions(const ActionFactory& make, SelectionCommands& commands, Canvas& canvas);
/// Makes the switches of the overlays.
QList<QAction*> makeOverlayActions(const ActionFactory& make, Canvas& canvas);
/// Makes the actions that show forces and motion. The first is the submenu of arrows.
QList<QAction*> makeArrowActions(const ActionFactory& make, Workspace& workspace);

} // namespace topple
