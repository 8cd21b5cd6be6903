#pragma once

#include "widgets/actions/action_factory.h"

namespace topple {

class SelectionCommands;

/// Makes the actions that cut, copy, paste, delete and select.
QList<QAction*> makeEditActions(const ActionFactory& make, SelectionCommands& commands);

} // namespace topple
