#include "model/geometry/tracing.h"

#include "model/geometry/outline.h"

#include <functional>

namespace topple {
namespace {

struct Pixel {
    int x = 0;
    int y = 0;

    bool operator==(const Pixel&) const = default;
    Pixel operator+(Pixel other) const { return {x + other.x, y + other.y}; }
};

/// Marching squares. A cell has the centres of four pixels as its corners.
class EdgeFollower {
public:
    EdgeFollower(std::span<const std::uint8_t> alpha, int width, int height)
        : alpha_(alpha), width_(width), height_(height), entered_(alpha.size()) {}

    Region loops() {
        Region found;
        for (int y = 0; y < height_; ++y) {
            for (int x = 0; x < width_; ++x) {
                if (isSolid({x, y}) && !isSolid({x - 1, y}) && !entered_[indexOf({x, y})])
                    found.push_back(follow({x, y}));
            }
        }
        return found;
    }

private:
    static constexpr float kLevel = 127.5F;

    std::size_t indexOf(Pixel pixel) const { return std::size_t(pixel.y) * width_ + pixel.x; }
    float alphaAt(Pixel pixel) const {
        return pixel.x >= 0 && pixel.x < width_ && pixel.y >= 0 && pixel.y < height_ ? float(alpha_[indexOf(pixel)])
                                                                                     : 0;
    }
    bool isSolid(Pixel pixel) const { return alphaAt(pixel) > kLevel; }

    /// Walks between a solid pixel and a clear one. Solid pixels that meet only at a corner are apart.
    Points follow(Pixel start) {
        const Pixel left{-1, 0};
        Points loop;
        Pixel solid = start;
        Pixel out = left;
        do {
            if (out == left)
                entered_[indexOf(solid)] = true;
            const float share = (alphaAt(solid) - kLevel) / (alphaAt(solid) - alphaAt(solid + out));
            loop.push_back(
                {float(solid.x) + 0.5F + share * float(out.x), float(solid.y) + 0.5F + share * float(out.y)});
            const Pixel ahead{-out.y, out.x};
            if (!isSolid(solid + ahead)) {
                out = ahead;
            } else if (!isSolid(solid + ahead + out)) {
                solid = solid + ahead;
            } else {
                solid = solid + ahead + out;
                out = {-ahead.x, -ahead.y};
            }
        } while (solid != start || out != left);
        return loop;
    }

    std::span<const std::uint8_t> alpha_;
    int width_;
    int height_;
    std::vector<bool> entered_; ///< From the left.
};

} // namespace

Tracing::Tracing(std::span<const std::uint8_t> alpha, int width, int height) : pixels_{float(width), float(height)} {
    constexpr std::size_t kMostLoops = 200;
    const double speck = 2e-4 * width * height;
    std::vector<std::pair<double, Points>> sized;
    for (Points& loop : EdgeFollower(alpha, width, height).loops()) {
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
