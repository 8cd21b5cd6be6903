#pragma once

#include "model/scene/trials.h"

#include <cmath>
#include <span>
#include <variant>

namespace topple {

struct Sample {
    double x = 0;
    double y = 0;
};

/// What a stretch of a curve gives. A figure that it does not have is NaN.
struct StretchFigures {
    /// The samples must be finite, and for the peak and the period evenly spaced in x.
    explicit StretchFigures(std::span<const Sample> samples);

    double slope = NAN; ///< Of the line of least squares.
    double area = NAN;
    double mean = NAN;
    double peak = NAN;   ///< The value that is farthest from 0.
    double period = NAN; ///< The mean time between rises through the middle of its range.
};

/// A curve of least squares.
struct Fit {
    struct Parameter {
        double value = 0;
        double error =
            NAN; ///< The standard error, from the scatter of the points. It needs more points than parameters.
    };

    /// Returns the fit, or why there is none. A power law is fitted as a line through the logarithms.
    static std::variant<Fit, std::string> of(FitKind kind, std::span<const Sample> samples);

    double at(double x) const;
    /// Such as "y = a·x + b, a = 2.013 ± 0.021, b = 0.10 ± 0.15".
    std::string text() const;

    FitKind kind = FitKind::Line;
    std::vector<Parameter> parameters; ///< In the order of the text.
};

} // namespace topple
