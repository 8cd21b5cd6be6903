#pragma once

#include "model/workspace/workspace.h"

#include <QWidget>

namespace topple {

/// Makes the panel that lists what happened in the run.
QWidget* newEventsPanel(Workspace& workspace);

} // namespace topple
