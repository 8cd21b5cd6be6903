#pragma once

#include "model/workspace/workspace.h"

#include <QWidget>

namespace topple {

/// Shows the dialog that edits the scene's slides. The folder is that of the scene's file.
void editSlides(Workspace& workspace, const QString& folder, QWidget* parent);

} // namespace topple
