#pragma once

#include "model/edit/draft.h"

namespace topple {

/// For angles that are known only up to whole turns, as from quaternions. Adds to each body in a joint the turns that
/// leave its joints untorn and, where that allows a choice, the body nearest to its angle in the draft.
void chooseWholeTurns(std::map<BodyId, float>& angles, const Draft& draft);

} // namespace topple
