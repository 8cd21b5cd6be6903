#pragma once

#include "model/workspace/workspace.h"

#include <QWidget>

namespace topple {

/// Compares two moments of one design. It shows the second over the first, and lists the bodies that differ, the
/// farthest first.
void showComparison(Workspace& workspace, const Snapshot& first, const Snapshot& second, QWidget* parent);

} // namespace topple
