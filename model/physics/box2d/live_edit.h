#pragma once

#include "model/edit/edit.h"

namespace topple {

class LiveWorld;

/// Brings a world up to an edit so that it acts on the next step, and disturbs no more than the edit touches.
void applyEdit(LiveWorld& live, const Edit& edit);

} // namespace topple
