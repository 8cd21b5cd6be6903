#include "model/geometry/tracing.h"

#include "model/geometry/marching_squares.h"
#include "model/geometry/outline.h"

#include <functional>

namespace topple {
namespace {

/// The loops between opaque pixels and clear ones, in pixels from the top left corner.
Region edgesOf(std::span<const std::uint8_t> alpha, int width, int height) {
    constexpr float kLevel = 127.5F;
    const auto indexOf = [&](GridPoint pixel) { return std::size_t(pixel.y) * width + pixel.x; };
    const auto alphaAt = [&](GridPoint pixel) {
        return pixel.x >= 0 && pixel.x < width && pixel.y >= 0 && pixel.y < height ? float(alpha[indexOf(pixel)]) : 0;
    };
    std::vector<bool> isPassed(alpha.size());
    Region loops;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            if (alphaAt({x, y}) < kLevel || alphaAt({x - 1, y}) > kLevel || isPassed[indexOf({x, y})])
                continue;
            loops.push_back(
                followContour({x, y}, kLevel, alphaAt, [&](GridPoint pixel) { isPassed[indexOf(pixel)] = true; }));
            for (Vec2& point : loops.back())
                point += {0.5F, 0.5F};
        }
    }
    return loops;
}

} // namespace

Tracing::Tracing(std::span<const std::uint8_t> alpha, int width, int height) : pixels_{float(width), float(height)} {
    constexpr std::size_t kMostLoops = 200;
    const double speck = 2e-4 * width * height;
    std::vector<std::pair<double, Points>> sized;
    for (Points& loop : edgesOf(alpha, width, height)) {
        if (const double area = std::abs(signedArea(loop)); area > speck)
            sized.emplace_back(area, std::move(loop));
    }
    std::ranges::stable_sort(sized, std::greater(), [](const auto& entry) { return entry.first; });
    for (auto& entry : std::span(sized).first(std::min(kMostLoops, sized.size())))
        loops_.push_back(std::move(entry.second));
}

std::vector<Points> Tracing::outlines(Vec2 size, float tolerance) const {
    Region loops;
    for (const Points& loop : loops_) {
        for (Vec2& point : loops.emplace_back(simplified(loop, tolerance, true)))
            point = {(point.x / pixels_.x - 0.5F) * size.x, (0.5F - point.y / pixels_.y) * size.y};
    }
    Cutter cutter;
    return cutter.outlines(cutter.filled(loops, FillRule::EvenOdd));
}

} // namespace topple
