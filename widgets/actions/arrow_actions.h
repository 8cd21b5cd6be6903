#pragma once

#include "widgets/actions/action_factory.h"

namespace topple {

/// Makes the actions that show forces and motion. The first is the submenu of arrows.
QList<QAction*> makeArrowActions(const ActionFactory& make, Workspace& workspace);

} // namespace topple
