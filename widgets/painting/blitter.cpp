#include "widgets/painting/blitter.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <tuple>

namespace topple {
namespace {

using TwoPixels [[gnu::vector_size(8)]] = std::uint8_t;
using TwoWidePixels [[gnu::vector_size(16)]] = std::uint16_t;

constexpr int kFractionBits = 16;
constexpr double kOne = 1 << kFractionBits;

TwoWidePixels widened(std::uint64_t pixels) {
    using Bytes [[gnu::vector_size(16)]] = std::uint8_t;
    using Halves [[gnu::vector_size(16)]] = std::uint64_t;
    return TwoWidePixels(__builtin_shufflevector(Bytes(Halves{pixels, 0}), Bytes{}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20,
                                                 5, 21, 6, 22, 7, 23));
}

std::uint64_t pairAt(const uchar* address) {
    std::uint64_t pixels = 0;
    std::memcpy(&pixels, address, sizeof pixels);
    return pixels;
}

/// Narrows a row's range of x to where start + step * x lies from 0 to below the limit.
void keepWithin(std::int64_t start, std::int64_t step, std::int64_t limit, int& first, int& end) {
    const auto isInside = [&](int x) { return start + step * x >= 0 && start + step * x < limit; };
    if (step != 0) {
        const auto [low, high] = std::minmax({double(-start) / double(step), double(limit - start) / double(step)});
        std::tie(first, end) =
            std::pair(int(std::clamp<double>(low, first, end)), int(std::clamp<double>(high + 1, first, end)));
    }
    while (first < end && !isInside(first))
        ++first;
    while (first < end && !isInside(end - 1))
        --end;
}

} // namespace

QImage withClearBorder(const QImage& picture) {
    return picture.convertToFormat(QImage::Format_ARGB32_Premultiplied).copy(picture.rect().adjusted(-1, -1, 1, 1));
}

void blit(QImage& target, const QImage& bordered, const QTransform& toTarget, double opacity) {
    const QRect area = toTarget.mapRect(QRectF(bordered.rect().translated(-1, -1))).toAlignedRect() & target.rect();
    const QTransform back = toTarget.inverted();
    const std::int64_t stepU = std::llround(back.m11() * kOne);
    const std::int64_t stepV = std::llround(back.m12() * kOne);
    const auto strength = std::uint16_t(std::lround(opacity * 256));
    uchar* pixels = target.bits();
    const uchar* source = bordered.constBits();
    const qsizetype stride = bordered.bytesPerLine();
    for (int y = area.top(); y <= area.bottom(); ++y) {
        // The position is in pixels of the bordered picture, from the centre of its first pixel.
        const QPointF start = back.map(QPointF(area.left() + 0.5, y + 0.5)) + QPointF(0.5, 0.5);
        const std::int64_t startU = std::llround(start.x() * kOne);
        const std::int64_t startV = std::llround(start.y() * kOne);
        int first = 0;
        int end = area.width();
        keepWithin(startU, stepU, std::int64_t(bordered.width() - 1) << kFractionBits, first, end);
        keepWithin(startV, stepV, std::int64_t(bordered.height() - 1) << kFractionBits, first, end);
        auto* row = reinterpret_cast<std::uint32_t*>(pixels + y * target.bytesPerLine()) + area.left();
        for (int x = first; x < end; ++x) {
            const std::int64_t u = startU + stepU * x;
            const std::int64_t v = startV + stepV * x;
            const uchar* corner = source + (v >> kFractionBits) * stride + (u >> kFractionBits) * 4;
            const std::uint64_t upper = pairAt(corner);
            const std::uint64_t lower = pairAt(corner + stride);
            if ((upper | lower) == 0)
                continue;
            const auto down = std::uint16_t((v >> 8) & 255);
            const auto right = std::uint16_t((u >> 8) & 255);
            const TwoWidePixels column = (widened(upper) * std::uint16_t(256 - down) + widened(lower) * down) >> 8;
            const TwoWidePixels next = __builtin_shufflevector(column, column, 4, 5, 6, 7, 4, 5, 6, 7);
            const TwoWidePixels color = ((column * std::uint16_t(256 - right) + next * right) >> 8) * strength >> 8;
            const TwoWidePixels alpha = __builtin_shufflevector(color, color, 3, 3, 3, 3, 3, 3, 3, 3);
            const auto blended = __builtin_convertvector(color + (widened(row[x]) * (256 - alpha) >> 8), TwoPixels);
            std::memcpy(row + x, &blended, sizeof *row);
        }
    }
}

} // namespace topple
