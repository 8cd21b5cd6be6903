#pragma once

#include "io/formats/svg/svg_tree.h"

namespace topple::svg {

/// What the author called the element, or else its id.
QString labelOf(const Element& element);

/// Whether it is a group that the author named, and no layer.
bool isNamedGroup(const Element& element);

} // namespace topple::svg
