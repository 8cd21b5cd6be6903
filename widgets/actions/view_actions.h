#pragma once

#include "widgets/actions/action_factory.h"

namespace topple {

class Canvas;
class SelectionCommands;

/// Makes the actions that move the camera and set the grid.
QList<QAction*> makeViewActions(const ActionFactory& make, SelectionCommands& commands, Canvas& canvas);

/// Makes the switches of the overlays.
QList<QAction*> makeOverlayActions(const ActionFactory& make, Canvas& canvas);

} // namespace topple
