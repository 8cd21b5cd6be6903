#pragma once

#include "model/geometry/vec2.h"

#include <QPointF>
#include <QSizeF>

#include <optional>

namespace topple {

/// Converts between metres with y up and device-independent pixels with y down.
struct Camera {
    QSizeF size;
    QPointF center;            ///< The point of the world in the middle.
    double scale = 50;         ///< Pixels to the metre.
    std::optional<float> grid; ///< The scene's grid size in metres, if it has one.

    QPointF toScreen(Vec2 point) const {
        return {size.width() / 2 + (point.x - center.x()) * scale, size.height() / 2 - (point.y - center.y()) * scale};
    }
    Vec2 toWorld(QPointF point) const {
        return {float(center.x() + (point.x() - size.width() / 2) / scale),
                float(center.y() - (point.y() - size.height() / 2) / scale)};
    }
    float metres(double pixels) const { return float(pixels / scale); }
    Bounds visibleArea(double marginPixels = 0) const;
    /// Returns 1, 2 or 5 times a power of ten, in metres.
    double gridStep() const;

    /// Returns the distance between grid lines: the scene's grid, doubled until the lines are far enough apart, or else
    /// gridStep().
    double lineSpacing() const;
    /// Shows the area as large as fits.
    void show(const Bounds& area);
    /// The picture moves by that many pixels.
    void pan(QPointF pixels);
    /// Zooms so that what is under the fixed pixel stays there.
    void zoom(double factor, QPointF fixed);
};

/// Converts a direction in the world to one on screen.
inline QPointF onScreen(Vec2 direction) {
    return {direction.x, -direction.y};
}

} // namespace topple
