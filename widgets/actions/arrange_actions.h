#pragma once

#include "widgets/actions/action_factory.h"
#include "widgets/painting/camera.h"

namespace topple {

class SelectionCommands;

/// Makes the actions that group, lock, hide and reorder the selection.
QList<QAction*> makeOrganiseActions(const ActionFactory& make);

/// Makes the actions that mirror, align and reshape the selection, and set its materials and motors.
QList<QAction*> makeArrangeActions(const ActionFactory& make, SelectionCommands& commands, const Camera& camera);

} // namespace topple
