#pragma once

#include "model/edit/draft.h"
#include "model/edit/selected.h"

namespace topple {

/// Going by the first of the shapes: still surfaces run at that speed, then backwards, and then stop.
void cycleConveyor(Draft& draft, const Selected& items, float speed);
void toggleOneWay(Draft& draft, const Selected& items);
/// The bodies stop where they are.
void removePaths(Draft& draft, const Selected& items);

} // namespace topple
