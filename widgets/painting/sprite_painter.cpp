#include "widgets/painting/sprite_painter.h"

#include "io/formats/base/pictures.h"
#include "io/tr.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"
#include "widgets/painting/blitter.h"

#include <QPainterPath>

namespace topple {
namespace {

/// Returns the transform from a frame with y up to the screen.
QTransform screenTransformOf(const Pose& pose, const Camera& camera) {
    const QPointF origin = camera.toScreen(pose.position);
    const double cos = std::cos(pose.angle) * camera.scale;
    const double sin = std::sin(pose.angle) * camera.scale;
    return {cos, -sin, -sin, -cos, origin.x(), origin.y()};
}

/// The placeholder does not name the file, as an audience may see it.
void paintPlaceholder(Surface& surface, const Image& image, const Pose& pose, const Camera& camera,
                      const Theme& theme) {
    constexpr int kCaptionPixels = 11;
    const QPointF center = camera.toScreen(pose.position);
    const QPointF axis = onScreen(rotated({1, 0}, pose.angle));
    const QSizeF size = QSizeF(image.width, image.height) * camera.scale;
    surface.box({center, axis, size.width() / 2, size.height() / 2},
                {withAlpha(theme.muted.rgb(), 30), theme.muted.rgb()});
    if (size.height() <= kCaptionPixels || size.width() <= 3 * kCaptionPixels)
        return;
    QPainter& painter = surface.painter();
    painter.save();
    QFont font("DejaVu Sans");
    font.setPixelSize(kCaptionPixels);
    painter.setFont(font);
    painter.setPen(theme.muted);
    painter.setTransform({axis.x(), axis.y(), -axis.y(), axis.x(), center.x(), center.y()});
    const QString caption = QFontMetricsF(font).elidedText(tr("No picture"), Qt::ElideRight, size.width() - 4);
    painter.drawText(QPointF(-QFontMetricsF(font).horizontalAdvance(caption) / 2, 0.35 * kCaptionPixels), caption);
    painter.restore();
}

/// Paints through a temporary picture, since a clip has no smooth edge and is lost in SVG.
void fillWithPicture(Surface& surface, const QPolygonF& outline, const QImage& picture, const QTransform& toScreen) {
    QPainter& painter = surface.painter();
    const QPolygonF frame = toScreen.map(QPolygonF(QRectF(picture.rect())));
    const double ratio = surface.pixelRatio();
    const QRect area = (outline.boundingRect() & frame.boundingRect() & surface.rect()).toAlignedRect();
    if (area.isEmpty())
        return;
    QImage piece(area.size() * ratio, QImage::Format_ARGB32_Premultiplied);
    piece.setDevicePixelRatio(ratio);
    piece.fill(Qt::transparent);
    {
        QPainter own(&piece);
        own.setRenderHints(painter.renderHints());
        own.translate(-area.topLeft());
        own.save();
        own.setTransform(toScreen, true);
        own.drawImage(QPointF(), picture);
        own.restore();
        QPainterPath outside;
        outside.addRect(area.adjusted(-1, -1, 1, 1));
        outside.addPolygon(outline);
        own.setRenderHint(QPainter::Antialiasing);
        own.setCompositionMode(QPainter::CompositionMode_DestinationOut);
        own.fillPath(outside, Qt::black);
    }
    painter.drawImage(area, piece);
}

} // namespace

SpritePainter::Level& SpritePainter::levelOf(const Picture& picture, QSizeF pixels) {
    std::vector<Level>& levels = levels_[toQt(picture.key)];
    if (levels.empty()) {
        const QImage whole = decoded(picture);
        levels.push_back({whole.convertToFormat(whole.hasAlphaChannel() ? QImage::Format_ARGB32_Premultiplied
                                                                        : QImage::Format_RGB32)});
    }
    for (std::size_t level = 0;; ++level) {
        const QSize half(levels[level].pixels.width() / 2, levels[level].pixels.height() / 2);
        if (half.isEmpty() || half.width() < pixels.width() || half.height() < pixels.height())
            return levels[level];
        if (level + 1 == levels.size())
            levels.push_back({levels[level].pixels.scaled(half, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)});
    }
}

void SpritePainter::keepOnly(const Scene& scene) {
    const std::vector<Picture> pictures = picturesOf(scene);
    std::erase_if(levels_, [&](const auto& entry) {
        return !std::ranges::binary_search(pictures, toStd(entry.first), {}, &Picture::key);
    });
}

void SpritePainter::paint(Surface& surface, const Image& image, const Body* body, const Pose& pose,
                          const Camera& camera, const Theme& theme) {
    const Pose own = pose * Pose{image.center, image.angle};
    if (!Bounds::around(own.position, length({image.width, image.height}) / 2).overlaps(camera.visibleArea()))
        return;
    if (image.picture.isMissing())
        return paintPlaceholder(surface, image, own, camera, theme);

    QPainter& painter = surface.painter();

    const QSizeF pixels = QSizeF(image.width, image.height) * camera.scale * surface.pixelRatio();
    Level& level = levelOf(image.picture, pixels);
    const QImage& picture = level.pixels;
    QTransform toScreen = screenTransformOf(own, camera);
    toScreen.scale((image.flipped ? -image.width : image.width) / double(picture.width()),
                   -image.height / double(picture.height()));
    toScreen.translate(-picture.width() / 2.0, -picture.height() / 2.0);
    const double opacity = image.opacity * (body && !body->enabled ? 0.25 : 1);
    const bool isCut = body && image.mode == ImageMode::Inside;
    const double enlargement = std::max(pixels.width() / picture.width(), pixels.height() / picture.height());
    // Upright tiles would show their seams if their edges were smoothed.
    const bool smoothsEdges = toScreen.isRotating() || (body && body->moves());
    if (surface.image() && smoothsEdges && !isCut && enlargement <= (image.crisp ? 1 : 2) &&
        std::min(pixels.width(), pixels.height()) > 0.1) {
        if (level.bordered.isNull())
            level.bordered = withClearBorder(picture);
        return blit(*surface.image(), level.bordered,
                    toScreen * QTransform::fromScale(surface.pixelRatio(), surface.pixelRatio()), opacity);
    }
    painter.setOpacity(opacity);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, !(image.crisp && pixels.height() > picture.height()));
    painter.setRenderHint(QPainter::Antialiasing, smoothsEdges);
    if (isCut) {
        for (const Shape& shape : body->shapes) {
            QPolygonF outline;
            for (const Vec2 point : shape.type == ShapeType::Chain ? groundOf(shape) : outlineOf(shape, 96))
                outline << QPointF(point.x, point.y);
            fillWithPicture(surface, screenTransformOf(pose, camera).map(outline), picture, toScreen);
        }
    } else {
        painter.setTransform(toScreen);
        painter.drawImage(QPointF(), picture);
        painter.setTransform({});
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(1);
}

} // namespace topple
