#include "model/fields/statistics.h"

#include "model/core/portable_math.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <numeric>

namespace topple {
namespace {

/// Fits a polynomial by a QR decomposition, with modified Gram-Schmidt. The lowest power comes first. The result is
/// empty if the samples have too few different x.
std::vector<Fit::Parameter> polynomialThrough(std::span<const Sample> samples, std::size_t count) {
    std::vector<std::vector<double>> columns(count + 1); // The powers of x, and then y.
    for (const auto [x, y] : samples) {
        for (std::size_t i = 0; i <= count; ++i)
            columns[i].push_back(i == count ? y : i == 0 ? 1 : x * columns[i - 1].back());
    }
    const auto product = [&](std::size_t i, std::size_t j) {
        return std::inner_product(columns[i].begin(), columns[i].end(), columns[j].begin(), 0.0);
    };
    std::array<std::array<double, 4>, 3> r{};
    std::array<double, 3> sizes{};
    for (std::size_t i = 0; i < count; ++i)
        sizes[i] = std::sqrt(product(i, i));
    for (std::size_t i = 0; i < count; ++i) {
        r[i][i] = std::sqrt(product(i, i));
        if (!(r[i][i] > 1e-12 * sizes[i]))
            return {};
        for (double& value : columns[i])
            value /= r[i][i];
        for (std::size_t j = i + 1; j <= count; ++j) {
            r[i][j] = product(i, j);
            for (std::size_t k = 0; k < samples.size(); ++k)
                columns[j][k] -= r[i][j] * columns[i][k];
        }
    }
    // The rows of the inverse of R give the parameters, and their lengths give the errors.
    const double variance = samples.size() > count ? product(count, count) / double(samples.size() - count) : NAN;
    std::vector<Fit::Parameter> parameters;
    for (std::size_t i = 0; i < count; ++i) {
        std::array<double, 3> inverse{};
        double value = 0;
        double squares = 0;
        for (std::size_t j = i; j < count; ++j) {
            double sum = j == i ? 1 : 0;
            for (std::size_t k = i; k < j; ++k)
                sum -= inverse[k] * r[k][j];
            inverse[j] = sum / r[j][j];
            value += inverse[j] * r[j][count];
            squares += inverse[j] * inverse[j];
        }
        parameters.push_back({value, std::sqrt(variance * squares)});
    }
    return parameters;
}

double peakOf(std::span<const Sample> samples) {
    const auto top = std::ranges::max_element(samples, {}, [](const Sample& sample) { return std::abs(sample.y); });
    if (top - samples.begin() < 2 || samples.end() - top < 3)
        return top->y;
    // A smooth curve peaks between its samples, on the parabola through three of them. A spike does not.
    const auto bendAt = [&](int i) { return top[i - 1].y - 2 * top[i].y + top[i + 1].y; };
    const bool isSmooth =
        bendAt(0) != 0 && std::abs(bendAt(-1) + bendAt(1) - 2 * bendAt(0)) < 0.5 * std::abs(bendAt(0));
    return top->y - (isSmooth ? (top[1].y - top[-1].y) * (top[1].y - top[-1].y) / (8 * bendAt(0)) : 0);
}

double periodOf(std::span<const Sample> samples) {
    const auto [low, high] = std::ranges::minmax(samples, {}, &Sample::y);
    const double level = (low.y + high.y) / 2;
    const double margin = (high.y - low.y) / 20; // Noise about the level is no rise.
    std::vector<double> rises;
    bool wasBelow = false;
    for (std::size_t i = 1; i < samples.size() && margin > 1e-5 * std::abs(level); ++i) {
        const auto [from, to] = std::pair(samples[i - 1], samples[i]);
        wasBelow |= from.y < level - margin;
        if (wasBelow && from.y < level && to.y >= level) {
            rises.push_back(from.x + (to.x - from.x) * (level - from.y) / (to.y - from.y));
            wasBelow = false;
        }
    }
    return rises.size() < 2 ? NAN : (rises.back() - rises.front()) / double(rises.size() - 1);
}

/// The error has two digits, and the value ends at the same place.
std::string withError(const Fit::Parameter& parameter) {
    const auto [value, error] = parameter;
    if (!(error > 1e-6 * std::abs(value)) || !std::isfinite(error))
        return numberText(value, 6) + (std::isnan(error) ? "" : " ± " + numberText(error, 1));
    const int decimals = 1 - int(std::floor(portable::log10(error)));
    if (decimals > 7 || decimals < 0)
        return numberText(value, 6) + " ± " + numberText(error, 2);
    return fixedText(value, decimals) + " ± " + fixedText(error, decimals);
}

} // namespace

StretchFigures::StretchFigures(std::span<const Sample> samples) {
    if (samples.size() < 2)
        return;
    const std::vector<Fit::Parameter> line = polynomialThrough(samples, 2);
    slope = line.empty() ? NAN : line[1].value;
    area = 0;
    double sum = 0;
    for (std::size_t i = 1; i < samples.size(); ++i) {
        area += (samples[i].x - samples[i - 1].x) * (samples[i].y + samples[i - 1].y) / 2;
        sum += (samples[i].y + samples[i - 1].y) / 2;
    }
    mean = sum / double(samples.size() - 1);
    peak = peakOf(samples);
    period = periodOf(samples);
}

std::variant<Fit, std::string> Fit::of(FitKind kind, std::span<const Sample> samples) {
    std::vector<Sample> points(samples.begin(), samples.end());
    for (Sample& point : kind == FitKind::Power ? std::span(points) : std::span<Sample>()) {
        if (point.x <= 0 || point.y <= 0)
            return "A power law needs values above 0";
        point = {portable::log(point.x), portable::log(point.y)};
    }
    Fit fit{kind, polynomialThrough(points, kind == FitKind::Parabola ? 3 : 2)};
    if (fit.parameters.empty())
        return fmt::format("This fit needs rows with {} different values of x",
                           kind == FitKind::Parabola ? "three" : "two");
    if (Parameter& first = fit.parameters.front(); kind == FitKind::Power)
        first = {portable::exp(first.value), portable::exp(first.value) * first.error};
    else
        std::ranges::reverse(fit.parameters);
    return fit;
}

double Fit::at(double x) const {
    if (kind == FitKind::Power)
        return parameters[0].value * portable::pow(x, parameters[1].value);
    return std::accumulate(parameters.begin(), parameters.end(), 0.0,
                           [x](double sum, const Parameter& next) { return sum * x + next.value; });
}

std::string Fit::text() const {
    Strings parts{kind == FitKind::Power ? "y = a·xⁿ" : kind == FitKind::Line ? "y = a·x + b" : "y = a·x² + b·x + c"};
    for (std::size_t i = 0; i < parameters.size(); ++i)
        parts.push_back(fmt::format("{} = {}", (kind == FitKind::Power ? "an" : "abc")[i], withError(parameters[i])));
    return joined(parts, ", ");
}

} // namespace topple
