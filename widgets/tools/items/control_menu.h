#pragma once

#include "model/workspace/workspace.h"

class QMenu;

namespace topple {

/// Fills the menu with the controls that can be made for the subject, for the world, for keys and for scripts. Choosing
/// one adds it at the position, with letters of that size in metres.
void fillControlMenu(QMenu& menu, Workspace& workspace, ItemRef subject, Vec2 position, float size);

} // namespace topple
