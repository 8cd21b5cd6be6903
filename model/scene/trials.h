#pragma once

#include "model/core/text.h"

#include <optional>
#include <vector>

namespace topple {

inline constexpr std::size_t kMaxTrialRows = 500;
inline constexpr std::size_t kMaxTrialColumns = 12;
/// A range runs the scene at most so many times.
inline constexpr int kMaxTrialsInARange = 100;

enum class FitKind : std::uint8_t { None, Line, Parabola, Power };

/// The values of a control for which trials are run in one go.
struct TrialRange {
    std::string control; ///< Its name.
    float from = 0;
    float to = 1;
    int count = 5;

    bool operator==(const TrialRange&) const = default;
};

/// A table of measurements, with a row for each trial. It belongs to the view, and so outlasts every run.
struct Trials {
    Strings columns; ///< Each is a value's name, or a formula of such names.
    /// Each has a cell for every column, in the units that people see. An empty cell was not measured.
    std::vector<std::vector<std::optional<double>>> rows;
    std::string when; ///< A formula. A run adds a row at each step at which this becomes true.
    std::optional<TrialRange> range;
    std::size_t x = 0; ///< The columns of the chart.
    std::size_t y = 1;
    FitKind fit = FitKind::None;

    bool operator==(const Trials&) const = default;
};

} // namespace topple
