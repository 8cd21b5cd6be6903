#pragma once

#include "io/formats/base/format.h"
#include "io/formats/svg/svg_tree.h"

namespace topple::svg {

/// What one element paints, as shapes in the scene's frame.
struct PaintedElement {
    const Element* element = nullptr;
    QString name;
    QString group;
    std::optional<Color> color;
    std::vector<Shape> shapes;
    bool isBackdrop = false; ///< It fills the page, behind everything else.
};

/// Goes through a drawing as a browser paints it, from the back. Throws FileError.
std::vector<PaintedElement> paintedElementsOf(const Tree& tree, double pixelsPerMetre, Report& report);

} // namespace topple::svg
