#pragma once

#include "model/edit/draft.h"

namespace topple {

/// Makes the scene's formulas and its table of trials follow the items that the draft has renamed.
void followRenames(Draft& draft);

} // namespace topple
