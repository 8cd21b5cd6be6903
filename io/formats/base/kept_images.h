#pragma once

#include "model/scene/scene.h"

#include <functional>

namespace topple {

/// Changes the file names of the images that a scene of version 1 keeps for R.U.B.E. under an unknown key.
void renameKeptImages(Scene& scene, const std::function<std::string(const std::string&)>& rename);

} // namespace topple
