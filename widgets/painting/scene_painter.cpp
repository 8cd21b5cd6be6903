#include "widgets/painting/scene_painter.h"

#include "model/display/annotations.h"
#include "model/display/decorations.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"
#include "widgets/painting/look_painter.h"

#include <ranges>

namespace topple {
namespace {

constexpr float kGapReach = std::numeric_limits<float>::quiet_NaN();
constexpr double kSmallestSpokedRadius = 5;

ShapeStyle styleOfBody(const Body& body) {
    const Color color = displayColor(body);
    const int alpha = body.enabled ? color.alpha : color.alpha / 4;
    const auto darker = [](int channel) { return channel * 68 / 100; };
    return {qRgba(color.red, color.green, color.blue, alpha),
            qRgba(darker(color.red), darker(color.green), darker(color.blue), std::max(alpha, 110))};
}

} // namespace

void paintBackground(Surface& surface, const Camera& camera, const Theme& theme, bool grid) {
    QPainter& painter = surface.painter();
    const QRect all = surface.rect().toAlignedRect();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.fillRect(all, theme.canvas);
    const double step = camera.lineSpacing();
    const Bounds area = camera.visibleArea();
    const auto rule = [&](double spacing, const QColor& color) {
        const QPointF origin = camera.toScreen({});
        for (auto i = std::int64_t(area.low.x / spacing); double(i) * spacing <= area.high.x; ++i)
            painter.fillRect(int(origin.x() + double(i) * spacing * camera.scale), 0, 1, all.height(), color);
        for (auto i = std::int64_t(area.low.y / spacing); double(i) * spacing <= area.high.y; ++i)
            painter.fillRect(0, int(origin.y() - double(i) * spacing * camera.scale), all.width(), 1, color);
    };
    if (grid) {
        rule(step, theme.gridMinor);
        rule(camera.grid ? 8 * step : std::pow(10, std::floor(std::log10(step * 1.01)) + 1), theme.gridMajor);
        rule(std::numeric_limits<float>::max(), theme.gridAxis);
    }
    painter.setRenderHint(QPainter::Antialiasing);
}

void ScenePainter::paint(QImage& image, const WorldState& state, const Camera& camera, const Theme& theme, bool grid,
                         const WorldState* ghost) {
    Surface surface(image);
    paintBackground(surface, camera, theme, grid);
    paintBodies(surface, state, camera, theme, ghost);
    paintLooks(surface, state, camera, theme);
    paintShownValues(surface, state, theme);
}

void ScenePainter::paintGhost(Surface& surface, const WorldState& ghost, const Camera& camera, const Theme& theme) {
    if (!ghostPainter_)
        ghostPainter_ = std::make_unique<ScenePainter>();
    const ShapeStyle style{withAlpha(theme.muted.rgb(), 36), withAlpha(theme.muted.rgb(), 150)};
    for (const Slot slot : ghostPainter_->bodiesNear(ghost, camera.visibleArea(2))) {
        if (const Body& body = *ghost.scene.bodies.atSlot(slot);
            body.moves() && !ghost.scene.metadata.of(body.id).hidden)
            ghostPainter_->paintBody(surface, slot, ghost.motions[slot], camera, style);
    }
}

void ScenePainter::paintBodies(Surface& surface, const WorldState& state, const Camera& camera, const Theme& theme,
                               const WorldState* ghost) {
    follow(state);
    const bool hasImages = !ofKind<Image>(state.scene).empty(); // Images would cover the ghost.
    if (ghost && !hasImages)
        paintGhost(surface, *ghost, camera, theme);
    if (drawList_.isPlain()) {
        liquids_.paint(surface, state, camera);
        for (const Slot slot : bodiesNear(state, camera.visibleArea(2)))
            paintBody(surface, slot, state.motions[slot], camera, looks_[slot].style);
    } else {
        paintBodiesInOrder(surface, state, camera, theme);
    }
    if (ghost && hasImages)
        paintGhost(surface, *ghost, camera, theme);
    if (ghost)
        paintTrails(surface, ghost->trails, camera);
}

void ScenePainter::paintBodiesInOrder(Surface& surface, const WorldState& state, const Camera& camera,
                                      const Theme& theme) {
    struct Layer {
        float order = 0;
        std::optional<Slot> body;
        const Image* image = nullptr;
    };
    std::vector<Layer> layers;
    for (const auto& [image, order] : drawList_.backdrops())
        layers.push_back({order, {}, image.get()});
    layers.emplace_back(); // The liquids.
    const std::vector<Slot> near = bodiesNear(state, camera.visibleArea(2));
    auto next = near.begin();
    for (Slot slot = 0; slot < reaches_.size(); ++slot) {
        const Appearance* appearance = drawList_.at(slot);
        const bool isNear = next != near.end() && *next == slot;
        next += isNear;
        if (isNear && drawList_.showsShapesAt(slot))
            layers.push_back({appearance ? appearance->order : 0, slot});
        for (const auto& [image, order] : appearance ? std::span(appearance->sprites) : std::span<const Sprite>())
            layers.push_back({order, slot, image.get()});
    }
    std::ranges::stable_sort(layers, {}, &Layer::order);
    for (const auto& [order, slot, image] : layers) {
        if (!image && !slot)
            liquids_.paint(surface, state, camera);
        else if (!image)
            paintBody(surface, *slot, state.motions[*slot], camera, looks_[*slot].style);
        else if (slot)
            sprites_.paint(surface, *image, state.scene.bodies.atSlot(*slot), state.motions[*slot].pose(), camera,
                           theme);
        else
            sprites_.paint(surface, *image, nullptr, {}, camera, theme);
    }
}

void ScenePainter::paintLooks(Surface& surface, const WorldState& state, const Camera& camera, const Theme& theme,
                              std::optional<ItemKind> hidden) {
    const ItemRefs near = looksNear(state, camera.visibleArea(kGlyphReachPixels));
    paintTrails(surface, state.trails, camera);
    paintLook(surface, decorationOf(state.scene.world), state, camera, theme);
    for (const auto& [slot, trim] : trims_) {
        if (drawList_.showsShapesAt(slot))
            paintLook(surface, trim, state, camera, theme);
    }
    for (const ItemRef item : near) {
        if (item.kind != hidden && !infoOf(item.kind).hasDrawOrder)
            paintLook(surface, lookOf(item, state.scene), state, camera, theme);
    }
    paintMarks(surface, marksOf(state), state, camera, theme);
}

void paintShownValues(Surface& surface, const WorldState& state, const Theme& theme) {
    if (state.values.empty())
        return;
    constexpr int kWidest = 320;
    constexpr double kPadding = 10;
    QPainter& painter = surface.painter();
    painter.save();
    QFont font = painter.font();
    font.setPixelSize(std::clamp(int(surface.rect().height() / 48), 13, 30));
    QFont bold = font;
    bold.setWeight(QFont::DemiBold);
    const QFontMetricsF metrics(bold);
    const auto fitted = [&](const QString& text) {
        return metrics.elidedText(text.simplified(), Qt::ElideRight, kWidest);
    };
    double names = 0;
    double texts = 0;
    for (const ShownValue& shown : state.values) {
        names = std::max(names, metrics.horizontalAdvance(fitted(toQt(shown.name))));
        // The width grows in steps, so that a changing number does not make it flicker.
        texts = std::max(texts, 32 * std::ceil(metrics.horizontalAdvance(fitted(toQt(shown.text()))) / 32));
    }
    const QRectF card(10, 10, names + texts + 3 * kPadding,
                      metrics.lineSpacing() * double(state.values.size()) + kPadding);
    painter.setPen(theme.border);
    painter.setBrush(QColor::fromRgba(withAlpha(theme.canvas.rgb(), 225)));
    painter.drawRoundedRect(card, 6, 6);
    QRectF line(card.topLeft() + QPointF(kPadding, kPadding / 2),
                QSizeF(card.width() - 2 * kPadding, metrics.lineSpacing()));
    for (const ShownValue& shown : state.values) {
        painter.setFont(font);
        painter.setPen(theme.muted);
        painter.drawText(line, Qt::AlignLeft | Qt::TextSingleLine, fitted(toQt(shown.name)));
        painter.setFont(bold);
        painter.setPen(theme.foreground);
        painter.drawText(line, Qt::AlignRight | Qt::TextSingleLine, fitted(toQt(shown.text())));
        line.translate(0, metrics.lineSpacing());
    }
    painter.restore();
}

void ScenePainter::paintBody(Surface& surface, Slot slot, const Motion& motion, const Camera& camera,
                             const ShapeStyle& style, std::optional<std::size_t> onlyShape) {
    const Transform place = motion.transform();
    const QPointF origin = camera.toScreen(motion.position);
    const auto toScreen = [&](Vec2 local) { return origin + onScreen(place.rotate(local)) * camera.scale; };
    const std::vector<Part>& parts = looks_[slot].parts;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (onlyShape && index != *onlyShape)
            continue;
        const Part& part = parts[index];
        const ShapeStyle partStyle{part.sensor ? withAlpha(style.fill, qAlpha(style.fill) / 4) : style.fill, style.edge,
                                   style.edgeWidth};
        if (part.points.empty()) {
            const OrientedRect rect{toScreen(part.center), onScreen(place.rotate(part.axis)),
                                    part.halfSize.x * camera.scale, part.halfSize.y * camera.scale};
            if (part.type == ShapeType::Box)
                surface.box(rect, partStyle);
            else
                surface.capsule(rect, partStyle,
                                part.type == ShapeType::Circle && rect.halfWidth > kSmallestSpokedRadius);
            continue;
        }
        const auto project = [&](std::vector<QPointF>& corners, const Points& points) -> auto& {
            corners.resize(points.size());
            std::ranges::transform(points, corners.begin(), toScreen);
            return corners;
        };
        // Only the line of an open chain is solid, so the ground below it is faint.
        const bool isFilledLoop = !part.ground.empty() && part.ground.size() < part.points.size();
        if (!part.ground.empty())
            surface.polygon(project(corners_, part.ground),
                            {isFilledLoop ? partStyle.fill : withAlpha(partStyle.fill, qAlpha(partStyle.fill) / 4), 0});
        project(corners_, part.points);
        if (part.type == ShapeType::Chain) {
            if (!isFilledLoop)
                paintChain(surface, part.side, partStyle);
            else
                surface.polyline(corners_, partStyle.edge, partStyle.edgeWidth + 1.2);
        } else if (part.convex) {
            surface.convexPolygon(corners_, partStyle);
        } else if (part.loops.empty()) {
            surface.polygon(corners_, partStyle);
        } else {
            std::vector<std::vector<QPointF>> loops;
            for (const Points& loop : part.loops)
                project(loops.emplace_back(), loop);
            surface.polygon(loops, partStyle);
        }
    }
    if (parts.empty())
        surface.disc(origin, 3, style);
}

/// A one-sided chain has a band of ground behind its solid side.
void ScenePainter::paintChain(Surface& surface, ChainSide side, const ShapeStyle& style) {
    if (side != ChainSide::Both) {
        constexpr double kBandWidth = 7;
        std::vector<QPointF> band = corners_;
        for (std::size_t i = 0; i < band.size(); ++i) {
            const QPointF along = corners_[std::min(i + 1, band.size() - 1)] - corners_[i == 0 ? 0 : i - 1];
            if (const double size = lengthOf(along); size > 0)
                band[i] += sideways(along) / size * (side == ChainSide::Left ? kBandWidth : -kBandWidth);
        }
        band.insert(band.end(), corners_.rbegin(), corners_.rend());
        surface.polygon(band, {withAlpha(style.fill, qAlpha(style.fill) / 3), 0});
    }
    surface.polyline(corners_, qAlpha(style.fill) == 255 ? style.fill : style.edge, style.edgeWidth + 1.2);
}

std::vector<Slot> ScenePainter::bodiesNear(const WorldState& state, const Bounds& area) {
    follow(state);
    const Vec2 center = area.center();
    const Vec2 half = area.size() / 2;
    std::vector<Slot> near;
    for (Slot slot = 0; slot < reaches_.size(); ++slot) {
        const Vec2 offset = state.motions[slot].position - center;
        if (std::max(std::abs(offset.x) - half.x, std::abs(offset.y) - half.y) <= reaches_[slot])
            near.push_back(slot);
    }
    return near;
}

ItemRefs ScenePainter::looksNear(const WorldState& state, const Bounds& area) {
    follow(state);
    ItemRefs near;
    DrawnKinds::forEach([&]<class Item>() {
        const std::vector<LookSpan>& spans = lookSpans_[kKindOf<Item>];
        for (Slot slot = 0; slot < spans.size(); ++slot) {
            Bounds bounds = spans[slot].fixed;
            for (const Slot body : spans[slot].bodies)
                bounds.add(state.motions[body].position, spans[slot].reach);
            if (bounds.overlaps(area) && state.shows<Item>(slot))
                near.emplace_back(ofKind<Item>(state.scene).atSlot(slot)->id);
        }
    });
    return near;
}

ScenePainter::Part ScenePainter::partOf(const Shape& shape) {
    Part part{shape.type, shape.sensor, false, shape.side, shape.center, rotated({1, 0}, shape.angle)};
    switch (shape.type) {
    case ShapeType::Circle: part.halfSize = {0, shape.radius}; break;
    case ShapeType::Capsule: part.halfSize = {shape.length / 2, shape.radius}; break;
    case ShapeType::Box: part.halfSize = {shape.width / 2, shape.height / 2}; break;
    case ShapeType::Polygon:
        part.points = cleanOutline(shape.points);
        part.convex = isConvex(part.points);
        if (std::vector<Points> loops = part.convex ? std::vector<Points>() : loopsOf(shape.points); loops.size() > 1)
            part.loops = std::move(loops);
        break;
    case ShapeType::Chain:
        part.points = shape.points;
        part.ground = groundOf(shape);
        if (shape.loop && !shape.points.empty())
            part.points.push_back(shape.points.front());
        break;
    }
    return part;
}

ScenePainter::LookSpan ScenePainter::spanOf(const Look& look) const {
    const float textReach = textReachOf(look);
    LookSpan span;
    for (const Spot& spot : look.spots) {
        if (const auto slot = scene_.bodies.slotOf(spot.body)) {
            span.reach = std::max(span.reach, length(spot.point) + textReach);
            if (!span.bodies.contains(*slot))
                span.bodies.push_back(*slot);
        } else {
            span.fixed.add(spot.point, textReach);
        }
    }
    return span;
}

template <class Item>
void ScenePainter::followLooks(const Patch& patch, bool afresh) {
    const Table<Item>& table = ofKind<Item>(scene_);
    std::vector<LookSpan>& spans = lookSpans_[kKindOf<Item>];
    spans.resize(table.slotCount());
    const auto renew = [&](Slot slot) {
        if (const Item* item = table.atSlot(slot); slot < spans.size())
            spans[slot] = item ? spanOf(Traits<Item>::look(*item, scene_)) : LookSpan();
    };
    if (afresh)
        std::ranges::for_each(std::views::iota(Slot{0}, table.slotCount()), renew);
    else
        std::ranges::for_each(slotsToRedraw<Item>(scene_, patch), renew);
}

void ScenePainter::follow(const WorldState& state) {
    const Scene& scene = state.scene;
    const Patch patch = patchBetween(scene_, scene);
    scene_ = scene;
    drawList_.follow(state, patch);
    if (!ofKind<Image>(patch).empty())
        sprites_.keepOnly(scene);
    bool slotsChanged = false;
    // Removals may name slots beyond the new scene's, so the arrays are cut to size last.
    reaches_.resize(std::max<std::size_t>(reaches_.size(), scene.bodies.slotCount()), kGapReach);
    looks_.resize(reaches_.size());
    for (const Change<Body>& change : patch.bodies) {
        slotsChanged = slotsChanged || (!change.after && scene.bodies.contains(change.id()));
        reaches_[change.slot] = change.after ? reachOf(*change.after) : kGapReach;
        BodyLook& look = looks_[change.slot] = {};
        trims_.erase(change.slot);
        if (change.after) {
            if (Look trim = decorationOf(*change.after); !trim.figures.empty())
                trims_[change.slot] = std::move(trim);
            look.style = styleOfBody(*change.after);
            std::ranges::transform(change.after->shapes, std::back_inserter(look.parts), partOf);
            for (const Part& part : look.parts) {
                for (const Vec2 point : part.ground)
                    reaches_[change.slot] = std::max(reaches_[change.slot], length(point));
            }
        }
    }
    reaches_.resize(scene.bodies.slotCount());
    looks_.resize(reaches_.size());

    DrawnKinds::forEach([&]<class Item>() { followLooks<Item>(patch, slotsChanged); });
}

} // namespace topple
