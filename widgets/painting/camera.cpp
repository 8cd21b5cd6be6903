#include "widgets/painting/camera.h"

#include <QString>

namespace topple {
namespace {

constexpr double kFarthestZoom = 0.02;
constexpr double kNearestZoom = 20'000;
constexpr double kFinestGridPixels = 16;

} // namespace

Bounds Camera::visibleArea(double marginPixels) const {
    return {toWorld({-marginPixels, size.height() + marginPixels}),
            toWorld({size.width() + marginPixels, -marginPixels})};
}

double Camera::gridStep() const {
    return roundedUp(kFinestGridPixels / scale);
}

double Camera::lineSpacing() const {
    if (!grid)
        return gridStep();
    // This recovers the size as it was typed, without the rounding error of a float.
    const double size = QString::number(*grid, 'g', 7).toDouble();
    return size * std::exp2(std::max(0.0, std::ceil(std::log2(kFinestGridPixels / 2 / scale / size))));
}

void Camera::show(const Bounds& area) {
    const Vec2 extent = area.size();
    if (area.isEmpty() || !std::isfinite(extent.x + extent.y + area.center().x + area.center().y))
        return;
    center = {area.center().x, area.center().y};
    scale = std::clamp(std::min(size.width() / std::max(extent.x, 1e-3F), size.height() / std::max(extent.y, 1e-3F)),
                       kFarthestZoom, kNearestZoom);
}

void Camera::pan(QPointF pixels) {
    center += QPointF(-pixels.x(), pixels.y()) / scale;
}

void Camera::zoom(double factor, QPointF fixed) {
    const QPointF offset = fixed - QPointF(size.width(), size.height()) / 2;
    pan(-offset);
    scale = std::clamp(scale * factor, kFarthestZoom, kNearestZoom);
    pan(offset);
}

} // namespace topple
