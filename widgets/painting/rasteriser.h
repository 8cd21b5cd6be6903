#pragma once

#include "model/scene/shape_geometry.h"

#include <QImage>
#include <QPointF>

#include <span>

namespace topple {

/// A fill, and an edge that lies just inside the outline. Either may be translucent.
struct Ink {
    QRgb fill = 0;
    QRgb edge = 0;
    float edgeWidth = 1;

    static Ink solid(QRgb color) { return {color, color}; }
};

/// A rectangle or a capsule, by its middle.
struct Slab {
    QPointF center;
    QPointF axis{1, 0};    ///< Of unit length.
    double halfLength = 0; ///< A capsule's ends at the centres of its caps, so a circle has none.
    double halfWidth = 0;
};

/// Antialiased convex shapes straight into an opaque 32-bit image, four pixels at a time. Each pixel is shaded by its
/// distance to the outline, which for small shapes is many times faster than building and scanning a QPainterPath.
/// Takes device-independent pixels, and clips to the image.
class Rasteriser {
public:
    static constexpr std::size_t kMaxCorners = 12;

    explicit Rasteriser(QImage& image);

    void box(const Slab& slab, const Ink& ink) const;
    /// A spoke along the axis shows how a circle has turned.
    void capsule(const Slab& slab, const Ink& ink, bool spoke) const;
    /// Convex, and counter-clockwise as seen.
    void polygon(std::span<const QPointF> corners, const Ink& ink) const;

private:
    struct Region;

    Region regionOf(const Slab& slab, bool round) const;
    template <class Shade>
    void fill(const Region& region, const Ink& ink, const Shade& shade) const;

    uchar* pixels_;
    qsizetype stride_;
    int width_;
    int height_;
    float ratio_;
};

} // namespace topple
