#include "widgets/painting/rasteriser.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace topple {
namespace {

constexpr int kLanes = 4;
using FloatLanes = float __attribute__((vector_size(4 * kLanes)));
using IntLanes = std::int32_t __attribute__((vector_size(4 * kLanes)));

inline FloatLanes inAllLanes(float value) {
    return FloatLanes{value, value, value, value};
}

inline FloatLanes laneMax(FloatLanes a, FloatLanes b) {
    return a > b ? a : b;
}

inline FloatLanes laneAbs(FloatLanes a) {
    return laneMax(a, -a);
}

inline FloatLanes saturated(FloatLanes a) {
    const FloatLanes one = inAllLanes(1);
    return laneMax(a < one ? a : one, FloatLanes{});
}

/// How much of each pixel lies within the outline, and how much within the edge.
struct LaneCover {
    FloatLanes outer;
    FloatLanes inner;

    static LaneCover atDistance(FloatLanes outside, float edgeWidth) {
        return {saturated(0.5F - outside), saturated((0.5F - edgeWidth) - outside)};
    }
};

struct LaneColor {
    explicit LaneColor(QRgb color)
        : red(inAllLanes(float(qRed(color)))), green(inAllLanes(float(qGreen(color)))),
          blue(inAllLanes(float(qBlue(color)))), alpha(inAllLanes(float(qAlpha(color)) / 255)) {}

    FloatLanes red;
    FloatLanes green;
    FloatLanes blue;
    FloatLanes alpha;
};

inline IntLanes blendLanes(IntLanes pixels, const LaneCover& cover, const LaneColor& fill, const LaneColor& edge) {
    const FloatLanes ofFill = cover.inner * fill.alpha;
    const FloatLanes ofEdge = (cover.outer - cover.inner) * edge.alpha;
    const FloatLanes ofOld = 1.0F - ofFill - ofEdge;
    const auto mix = [&](IntLanes old, FloatLanes inFill, FloatLanes inEdge) {
        const FloatLanes mixed =
            __builtin_convertvector(old & 255, FloatLanes) * ofOld + inFill * ofFill + inEdge * ofEdge;
        return __builtin_convertvector(mixed + 0.5F, IntLanes);
    };
    return std::int32_t(0xFF000000) | mix(pixels >> 16, fill.red, edge.red) << 16 |
           mix(pixels >> 8, fill.green, edge.green) << 8 | mix(pixels, fill.blue, edge.blue);
}

} // namespace

/// The device pixels that a shape may touch: a rectangle, cut to a slanted band so that long lines stay cheap.
struct Rasteriser::Region {
    float x = 0;
    float y = 0;
    float reachX = 0;
    float reachY = 0;
    float bandSlope = 0; ///< The band moves this many pixels to the right for each row down.
    float bandReach = 1e9F;
};

Rasteriser::Rasteriser(QImage& image)
    : pixels_(image.bits()), stride_(image.bytesPerLine()), width_(image.width()), height_(image.height()),
      ratio_(float(image.devicePixelRatio())) {}

Rasteriser::Region Rasteriser::regionOf(const OrientedRect& rect, bool round) const {
    const auto alongX = float(std::abs(rect.axis.x()));
    const auto alongY = float(std::abs(rect.axis.y()));
    const float halfLength = float(rect.halfLength) * ratio_;
    const float halfWidth = float(rect.halfWidth) * ratio_;
    Region region{float(rect.center.x()) * ratio_, float(rect.center.y()) * ratio_,
                  halfLength * alongX + halfWidth * (round ? 1 : alongY),
                  halfLength * alongY + halfWidth * (round ? 1 : alongX)};
    if (alongY > 0.01F) {
        region.bandSlope = float(rect.axis.x() / rect.axis.y());
        region.bandReach = (halfWidth + 0.5F) / alongY;
    }
    return region;
}

/// Calls shade(x, y) with pixel centres relative to the region's middle.
template <class Shade>
void Rasteriser::fill(const Region& region, const ShapeStyle& style, const Shade& shade) const {
    const auto within = [](float value, int limit) { return int(std::clamp(value, 0.0F, float(limit))); };
    const int top = within(region.y - region.reachY, height_);
    const int bottom = within(region.y + region.reachY + 1, height_);
    const LaneColor fillColor(style.fill);
    const LaneColor edgeColor(style.edge);
    for (int row = top; row < bottom; ++row) {
        const float y = float(row) + 0.5F - region.y;
        const float band = y * region.bandSlope;
        const int left = within(region.x + std::max(-region.reachX, band - region.bandReach), width_);
        const int right = within(region.x + std::min(region.reachX, band + region.bandReach) + 1, width_);
        uchar* at = pixels_ + row * stride_ + left * sizeof(QRgb);
        FloatLanes x = FloatLanes{0.5F, 1.5F, 2.5F, 3.5F} + (float(left) - region.x);
        for (int column = left; column < right; column += kLanes, at += sizeof(IntLanes), x += float(kLanes)) {
            const LaneCover cover = shade(x, y);
            const auto blend = [&](std::size_t bytes) {
                IntLanes pixels{};
                std::memcpy(&pixels, at, bytes);
                pixels = blendLanes(pixels, cover, fillColor, edgeColor);
                std::memcpy(at, &pixels, bytes);
            };
            if (column + kLanes <= width_) [[likely]]
                blend(sizeof(IntLanes));
            else
                blend((width_ - column) * sizeof(QRgb));
        }
    }
}

void Rasteriser::box(const OrientedRect& rect, const ShapeStyle& style) const {
    const auto cos = float(rect.axis.x());
    const auto sin = float(rect.axis.y());
    const float halfLength = float(rect.halfLength) * ratio_;
    const float halfWidth = float(rect.halfWidth) * ratio_;
    const float edgeWidth = style.edgeWidth * ratio_;
    fill(regionOf(rect, false), style, [=](FloatLanes x, float y) {
        return LaneCover::atDistance(
            laneMax(laneAbs(x * cos + y * sin) - halfLength, laneAbs(y * cos - x * sin) - halfWidth), edgeWidth);
    });
}

void Rasteriser::capsule(const OrientedRect& rect, const ShapeStyle& style, bool spoke) const {
    const auto cos = float(rect.axis.x());
    const auto sin = float(rect.axis.y());
    const float halfLength = float(rect.halfLength) * ratio_;
    const float radius = std::max(0.5F, float(rect.halfWidth) * ratio_);
    const float innerRadius = radius - style.edgeWidth * ratio_;
    // Coverage falls from 1 to 0 across the pixel at each radius. It is linear in the squared distance, which needs no
    // root.
    const float outerLimit = (radius + 0.5F) * (radius + 0.5F);
    const float outerSlope = 0.5F / radius;
    const float innerLimit = innerRadius > 0 ? (innerRadius + 0.5F) * (innerRadius + 0.5F) : 0;
    const float innerSlope = 0.5F / std::max(innerRadius, 0.5F);
    const float spokeReach = (1 + ratio_) / 2;
    fill(regionOf(rect, true), style, [=](FloatLanes x, float y) {
        const FloatLanes along = x * cos + y * sin;
        const FloatLanes across = y * cos - x * sin;
        const FloatLanes beyond = laneMax(laneAbs(along) - halfLength, FloatLanes{});
        const FloatLanes squared = beyond * beyond + across * across;
        LaneCover cover{saturated((outerLimit - squared) * outerSlope), saturated((innerLimit - squared) * innerSlope)};
        if (spoke)
            cover.inner *= 1.0F - saturated(spokeReach - laneMax(laneAbs(across), -along));
        return cover;
    });
}

void Rasteriser::polygon(std::span<const QPointF> corners, const ShapeStyle& style) const {
    const auto [left, right] = std::ranges::minmax(corners, {}, &QPointF::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &QPointF::y);
    const QPointF middle((left.x() + right.x()) / 2, (top.y() + bottom.y()) / 2);

    struct Side {
        float normalX;
        float normalY;
        float offset;
    };
    std::array<Side, kMaxCorners> sides{};
    std::size_t count = 0;
    QPointF from = corners.back();
    for (const QPointF to : corners.first(std::min(corners.size(), kMaxCorners))) {
        const QPointF along = to - from;
        if (const double size = std::sqrt(QPointF::dotProduct(along, along)); size > 0) {
            const QPointF normal = QPointF(-along.y(), along.x()) / size;
            sides[count++] = {float(normal.x()), float(normal.y()),
                              float(QPointF::dotProduct(normal, to - middle)) * ratio_};
        }
        from = to;
    }
    const Region region{float(middle.x()) * ratio_, float(middle.y()) * ratio_, float(right.x() - middle.x()) * ratio_,
                        float(bottom.y() - middle.y()) * ratio_};
    const float edgeWidth = style.edgeWidth * ratio_;
    if (count < 3)
        return;
    fill(region, style, [&sides, count, edgeWidth](FloatLanes x, float y) {
        FloatLanes outside = inAllLanes(-1e9F);
        for (std::size_t i = 0; i < count; ++i)
            outside = laneMax(outside, x * sides[i].normalX + (y * sides[i].normalY - sides[i].offset));
        return LaneCover::atDistance(outside, edgeWidth);
    });
}

} // namespace topple
