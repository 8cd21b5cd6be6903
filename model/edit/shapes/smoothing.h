#pragma once

#include "model/edit/draft.h"
#include "model/edit/selected.h"

namespace topple {

/// Makes the selected shapes smoother. Straight sides become a curve through their vertices, a curve loses its corners,
/// and a curve without corners loses some of its wobble. It refuses if none of them can get smoother.
void smoothShapes(Draft& draft, const Selected& items);

/// Joins the points of the selected shapes' curves with straight sides.
void straightenShapes(Draft& draft, const Selected& items);

} // namespace topple
