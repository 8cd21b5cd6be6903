#pragma once

#include "io/formats/svg/svg_painting.h"

namespace topple::svg {

/// Goes through a drawing as a browser paints it, from the back. Throws FileError.
std::vector<PaintedElement> paintedElementsOf(const Tree& tree, double pixelsPerMetre, Report& report);

} // namespace topple::svg
