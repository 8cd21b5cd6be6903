#include "widgets/panels/plots/axis_range.h"

#include "model/geometry/vec2.h"

#include <algorithm>
#include <cmath>

namespace topple {

AxisRange AxisRange::around(double least, double most) {
    if (least > most)
        return {};
    const double size = std::max(std::abs(least), std::abs(most));
    const double margin = size < 1e-6 ? 1 : std::max(0.06 * (most - least), (0.02 * size - (most - least)) / 2);
    return {least == 0 && size >= 1e-6 ? 0 : least - margin, most + margin};
}

std::vector<double> AxisRange::ticks(double count) const {
    const double spacing = roundedUp((high - low) / std::max(count, 2.0));
    const double first = std::ceil(low / spacing);
    std::vector<double> found;
    for (int i = 0; i < 100 && (first + i) * spacing <= high + spacing * 1e-6; ++i)
        found.push_back((first + i) * spacing);
    return found;
}

} // namespace topple
