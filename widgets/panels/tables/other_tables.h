#pragma once

#include "model/workspace/workspace.h"

class QWidget;

namespace topple {

/// Makes one panel with the tables of every kind but bodies, shapes and joints, and a list to choose among them.
QWidget* newOtherTables(Workspace& workspace);

} // namespace topple
