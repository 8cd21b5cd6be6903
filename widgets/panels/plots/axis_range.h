#pragma once

#include <vector>

namespace topple {

/// The part of an axis that a chart shows, in the units that are shown.
struct AxisRange {
    double low = 0;
    double high = 1;

    /// Fits values from least to most, with a margin. A steady value gets at least 2% of its size, so that rounding
    /// noise does not look like a change.
    static AxisRange around(double least, double most);

    double shareOf(double value) const { return (value - low) / (high - low); }
    double at(double share) const { return low + share * (high - low); }
    /// Round numbers within the range, at most about so many.
    std::vector<double> ticks(double count) const;
};

} // namespace topple
