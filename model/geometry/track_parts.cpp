#include "model/geometry/track_parts.h"

#include "model/core/portable_math.h"
#include "model/core/text.h"

#include <charconv>
#include <fmt/format.h>
#include <numeric>

namespace topple {
namespace {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

/// The numbers in a line, with lengths in metres.
std::vector<double> numbersInTrackLine(const std::string& line) {
    std::vector<double> numbers;
    for (std::size_t at = line.find_first_of("-.0123456789"); at != std::string::npos;
         at = line.find_first_of("-.0123456789", at)) {
        double number = NAN;
        at = std::max(at + 1, std::size_t(std::from_chars(line.data() + at, line.data() + line.size(), number).ptr -
                                          line.data()));
        const std::string unit = trimmed(std::string_view(line).substr(at, 4));
        numbers.push_back(number * (unit.starts_with("cm") ? 0.01 : unit.starts_with("mm") ? 0.001 : 1));
    }
    return numbers;
}

/// A comma between digits is a decimal mark.
std::string withDecimalPoints(std::string line) {
    const auto isDigitAt = [&](std::size_t at) { return at < line.size() && line[at] >= '0' && line[at] <= '9'; };
    for (std::size_t at = 1; at < line.size(); ++at)
        line[at] = line[at] == ',' && isDigitAt(at - 1) && isDigitAt(at + 1) ? '.' : line[at];
    return line;
}

} // namespace

Points pointsOf(const TrackParts& track, Vec2 start) {
    constexpr double kTurnOfASide = 3 * kRadiansPerDegree;
    constexpr double kShortestSide = 0.008;
    Points points{start};
    double x = start.x;
    double y = start.y;
    double heading = track.slope;
    for (const auto [size, turn] : track.parts) {
        const double sides = turn == 0 || size == 0
                                 ? 1
                                 : std::clamp(std::floor(size * std::abs(turn) / kShortestSide), 1.0,
                                              std::max(4.0, std::ceil(std::abs(turn) / kTurnOfASide - 0.01)));
        const double chord = turn == 0 ? size : 2 * size * std::abs(portable::sin(turn / sides / 2));
        for (int side = 0; side < int(sides) && size > 0; ++side) {
            const auto [sin, cos] = portable::sinCos(heading + turn * (side + 0.5) / sides);
            points.push_back({float(x += chord * cos), float(y += chord * sin)});
        }
        heading += turn;
    }
    return points;
}

TrackParts trackThrough(std::span<const Vec2> line) {
    constexpr double kTolerance = 2e-3; // A share of a length, or radians.
    std::vector<double> lengths;
    std::vector<double> headings;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const double heading = polarAngle(line[i] - line[i - 1]);
        lengths.push_back(distance(line[i - 1], line[i]));
        headings.push_back(headings.empty()
                               ? heading
                               : headings.back() + std::remainder(heading - headings.back(), 2 * std::numbers::pi));
    }
    TrackParts track;
    double heading = 0;
    for (std::size_t first = 0, end = 1; first < lengths.size(); first = end++) {
        while (end < lengths.size() && std::abs(lengths[end] - lengths[first]) < kTolerance * lengths[first] &&
               std::abs(headings[end] - headings[end - 1]) > kTolerance &&
               std::abs((headings[end] - headings[end - 1]) - (headings[first + 1] - headings[first])) < kTolerance)
            ++end;
        end = end - first < 3 ? first + 1 : end;
        const auto count = double(end - first);
        const double turn = count > 1 ? (headings[end - 1] - headings[first]) / (count - 1) : 0;
        if (first == 0)
            track.slope = headings[0] - turn / 2;
        else if (const double corner = headings[first] - turn / 2 - heading; std::abs(corner) > kTolerance)
            track.parts.push_back({0, corner});
        const double side =
            std::accumulate(lengths.begin() + std::ptrdiff_t(first), lengths.begin() + std::ptrdiff_t(end), 0.0) /
            count;
        track.parts.push_back({count > 1 ? side / (2 * std::abs(portable::sin(turn / 2))) : side, turn * count});
        heading = headings[end - 1] + turn / 2;
    }
    return track;
}

std::string textOf(const TrackParts& track) {
    const auto degrees = [](double angle) {
        return numberText(std::round(angle / kRadiansPerDegree * 100) / 100 + 0.0) + "°";
    };
    Strings lines{"slope " + degrees(track.slope)};
    for (const auto [size, turn] : track.parts) {
        lines.push_back(size == 0   ? "corner " + degrees(turn)
                        : turn == 0 ? fmt::format("straight {} m", numberText(size, 5))
                                    : fmt::format("arc {} m {}", numberText(size, 4), degrees(turn)));
    }
    return joined(lines, "\n");
}

std::variant<TrackParts, std::string> parseTrack(std::string_view text) {
    TrackParts track;
    double wholeTurn = 0;
    for (int number = 1; !text.empty(); ++number) {
        const std::string line =
            withDecimalPoints(replaced(lowerCase(trimmed(text.substr(0, text.find('\n')))), "−", "-"));
        text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
        const std::vector<double> values = numbersInTrackLine(line);
        if (!std::ranges::all_of(values, [](double value) { return std::abs(value) < 10'000; }))
            return fmt::format("line {}: a length or an angle must be below 10,000", number);
        const auto is = [&](const char* word, std::size_t count) {
            return line.starts_with(word) && values.size() == count;
        };
        if (is("slope", 1) && track.parts.empty())
            track.slope = values[0] * kRadiansPerDegree;
        else if (is("corner", 1))
            track.parts.push_back({0, values[0] * kRadiansPerDegree});
        else if (is("straight", 1) && values[0] > 0)
            track.parts.push_back({values[0], 0});
        else if (((is("arc", 2) && values[1] != 0) || is("loop", 1)) && values[0] > 0)
            track.parts.push_back({values[0], (values.size() == 2 ? values[1] : 360) * kRadiansPerDegree});
        else if (!line.empty())
            return fmt::format("line {} must be such as \"straight 2 m\", \"arc 1 m 90°\" or \"loop 1 m\". Only the "
                               "first may be a slope",
                               number);
        wholeTurn += line.empty() || track.parts.empty() ? 0 : std::abs(track.parts.back().turn);
    }
    if (wholeTurn > 100 * std::numbers::pi)
        return "a track may turn at most 50 times around";
    return track;
}

} // namespace topple
