#pragma once

#include "model/scene/items/shape_geometry.h"

#include <QImage>
#include <QPointF>

#include <span>

namespace topple {

/// A fill, and an edge that lies just inside the outline. Either may be translucent.
struct ShapeStyle {
    QRgb fill = 0;
    QRgb edge = 0;
    float edgeWidth = 1;

    static ShapeStyle solid(QRgb color) { return {color, color}; }
};

/// A turned rectangle, given by its centre. It also describes a capsule.
struct OrientedRect {
    QPointF center;
    QPointF axis{1, 0};    ///< The axis has unit length.
    double halfLength = 0; ///< For a capsule this reaches to the centres of the caps, so it is 0 for a circle.
    double halfWidth = 0;
};

/// Draws antialiased convex shapes straight into an opaque 32-bit image, four pixels at a time. Each pixel is shaded by
/// its distance to the outline, which for small shapes is many times faster than building and scanning a QPainterPath.
/// It takes device-independent pixels, and clips to the image.
class Rasteriser {
public:
    static constexpr std::size_t kMaxCorners = 12;

    explicit Rasteriser(QImage& image);

    void box(const OrientedRect& rect, const ShapeStyle& style) const;
    /// A spoke along the axis shows how a circle has turned.
    void capsule(const OrientedRect& rect, const ShapeStyle& style, bool spoke) const;
    /// The polygon must be convex, and counter-clockwise on screen.
    void polygon(std::span<const QPointF> corners, const ShapeStyle& style) const;

private:
    struct Region;

    Region regionOf(const OrientedRect& rect, bool round) const;
    template <class Shade>
    void fill(const Region& region, const ShapeStyle& style, const Shade& shade) const;

    uchar* pixels_;
    qsizetype stride_;
    int width_;
    int height_;
    float ratio_;
};

} // namespace topple
