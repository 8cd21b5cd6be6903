#pragma once

#include "widgets/actions/action_factory.h"

namespace topple {

class Canvas;

/// Makes an action for each tool, with separators between the groups of tools.
QList<QAction*> makeToolActions(const ActionFactory& make, Canvas& canvas);

} // namespace topple
