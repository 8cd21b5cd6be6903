#pragma once

#include "io/formats/base/format.h"
#include "io/formats/svg/svg_tree.h"

namespace topple::svg {

/// For each element, by its index: the value that wins for each StyleProperty among its attributes, the style sheets
/// and its `style`. What is not understood is noted and ignored, as in a browser. Throws FileError.
std::vector<Attributes> cascadeOf(const Tree& tree, Report& report);

void reportIgnored(const Element& element, const QString& name, const QString& value, Report& report);

} // namespace topple::svg
