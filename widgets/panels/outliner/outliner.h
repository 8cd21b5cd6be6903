#pragma once

#include "model/workspace/workspace.h"

#include <QWidget>

namespace topple {

/// Makes the panel that lists the items of a scene. The actions are for its context menu.
QWidget* newOutliner(Workspace& workspace, const QList<QAction*>& actions);

} // namespace topple
