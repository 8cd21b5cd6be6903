#pragma once

#include "io/formats/json/json.h"
#include "model/core/bytes.h"
#include "model/scene/view.h"

namespace topple {

/// Rewrites a Topple file's lengths, speeds and bodies' angles in the units that the view shows. The result is for
/// people, and is no scene.
Bytes inShownUnits(const Json& file, const View& view);

} // namespace topple
