#pragma once

#include "model/physics/solver/live_scene.h"

namespace topple::solver {

void applyEdit(LiveScene& live, const Edit& edit);
void applyInput(LiveScene& live, const Input& input);

} // namespace topple::solver
