#include "widgets/canvas/scene_painter.h"

#include "model/scene/geometry.h"
#include "widgets/canvas/joint_glyphs.h"

namespace topple {
namespace {

constexpr float kGapReach = std::numeric_limits<float>::quiet_NaN();
constexpr double kSmallestSpokedRadius = 5;

Ink inkOfBody(const Body& body) {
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
    const double step = camera.gridStep();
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
        rule(std::pow(10, std::floor(std::log10(step * 1.01)) + 1), theme.gridMajor);
        rule(std::numeric_limits<float>::max(), theme.gridAxis);
    }
    painter.setRenderHint(QPainter::Antialiasing);
}

void ScenePainter::paint(QImage& image, const WorldState& state, const Camera& camera, const Theme& theme, bool grid) {
    Surface surface(image);
    paintBackground(surface, camera, theme, grid);
    paintBodies(surface, state, camera);
    paintJoints(surface, state, camera, theme);
}

void ScenePainter::paintBodies(Surface& surface, const WorldState& state, const Camera& camera) {
    for (const Slot slot : bodiesNear(state, camera.visibleArea(2)))
        paintBody(surface, slot, state.motions[slot], camera, looks_[slot].ink);
}

void ScenePainter::paintJoints(Surface& surface, const WorldState& state, const Camera& camera, const Theme& theme) {
    for (const Slot slot : jointsNear(state, camera.visibleArea(24)))
        paintJoint(surface, state, *state.scene.joints.atSlot(slot), camera, {theme.canvas.rgb(), theme.ink.rgb()});
}

void ScenePainter::paintBody(Surface& surface, Slot slot, const Motion& motion, const Camera& camera, const Ink& ink,
                             std::optional<std::size_t> onlyShape) {
    const Transform place = motion.transform();
    const QPointF origin = camera.toScreen(motion.position);
    const auto toScreen = [&](Vec2 local) { return origin + onScreen(place.rotate(local)) * camera.scale; };
    const std::vector<Part>& parts = looks_[slot].parts;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (onlyShape && index != *onlyShape)
            continue;
        const Part& part = parts[index];
        const Ink partInk{part.sensor ? withAlpha(ink.fill, qAlpha(ink.fill) / 4) : ink.fill, ink.edge, ink.edgeWidth};
        if (part.points.empty()) {
            const Slab slab{toScreen(part.center), onScreen(place.rotate(part.axis)), part.halfSize.x * camera.scale,
                            part.halfSize.y * camera.scale};
            if (part.type == ShapeType::Box)
                surface.box(slab, partInk);
            else
                surface.capsule(slab, partInk,
                                part.type == ShapeType::Circle && slab.halfWidth > kSmallestSpokedRadius);
            continue;
        }
        corners_.resize(part.points.size());
        std::ranges::transform(part.points, corners_.begin(), toScreen);
        if (part.type == ShapeType::Chain)
            paintChain(surface, part.side, partInk);
        else if (part.convex)
            surface.convexPolygon(corners_, partInk);
        else
            surface.polygon(corners_, partInk);
    }
    if (parts.empty())
        surface.disc(origin, 3, ink);
}

/// A one-sided chain has a band of ground behind its solid side.
void ScenePainter::paintChain(Surface& surface, ChainSide side, const Ink& ink) {
    if (side != ChainSide::Both) {
        constexpr double kBandWidth = 7;
        std::vector<QPointF> band = corners_;
        for (std::size_t i = 0; i < band.size(); ++i) {
            const QPointF along = corners_[std::min(i + 1, band.size() - 1)] - corners_[i == 0 ? 0 : i - 1];
            if (const double size = lengthOf(along); size > 0)
                band[i] += sideways(along) / size * (side == ChainSide::Left ? kBandWidth : -kBandWidth);
        }
        band.insert(band.end(), corners_.rbegin(), corners_.rend());
        surface.polygon(band, {withAlpha(ink.fill, qAlpha(ink.fill) / 3), 0});
    }
    surface.polyline(corners_, qAlpha(ink.fill) == 255 ? ink.fill : ink.edge, ink.edgeWidth + 1.2);
}

std::vector<Slot> ScenePainter::bodiesNear(const WorldState& state, const Bounds& area) {
    follow(state.scene);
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

std::vector<Slot> ScenePainter::jointsNear(const WorldState& state, const Bounds& area) {
    follow(state.scene);
    std::vector<Slot> near;
    for (Slot slot = 0; slot < jointSpans_.size(); ++slot) {
        const JointSpan& span = jointSpans_[slot];
        Bounds bounds = span.fixed;
        for (const auto& body : span.bodies) {
            if (body)
                bounds.add(state.motions[*body].position, span.reach);
        }
        if (bounds.overlaps(area) && !state.joints[slot].broken)
            near.push_back(slot);
    }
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
        break;
    case ShapeType::Chain:
        part.points = shape.points;
        if (shape.loop && !shape.points.empty())
            part.points.push_back(shape.points.front());
        break;
    }
    return part;
}

ScenePainter::JointSpan ScenePainter::spanOf(const Joint& joint) const {
    const auto [a, b] = scene_.bodiesOf(joint);
    JointSpan span{.bodies = {scene_.bodies.slotOf(a), scene_.bodies.slotOf(b)}};
    const bool slides = joint.type == JointType::Prismatic || joint.type == JointType::Wheel;
    const float travel = slides ? std::max(std::abs(joint.lowerLimit), std::abs(joint.upperLimit)) : 0;
    for (const auto& [id, anchor] : {std::pair{a, joint.anchorA}, std::pair{b, joint.anchorB}}) {
        if (id == kWorld)
            span.fixed.add(joint.type == JointType::Motor ? joint.linearOffset : anchor, travel);
        else
            span.reach = std::max(span.reach, length(anchor) + travel);
    }
    if (joint.type == JointType::Pulley) {
        span.fixed.add(joint.groundAnchorA);
        span.fixed.add(joint.groundAnchorB);
    }
    return span;
}

void ScenePainter::follow(const Scene& scene) {
    const Patch patch = patchBetween(scene_, scene);
    scene_ = scene;
    bool slotsChanged = false;
    // Removals may name slots beyond the new scene's, so the arrays are cut to size last.
    reaches_.resize(std::max<std::size_t>(reaches_.size(), scene.bodies.slotCount()), kGapReach);
    looks_.resize(reaches_.size());
    for (const Change<Body>& change : patch.bodies) {
        slotsChanged = slotsChanged || !change.after;
        reaches_[change.slot] = change.after ? reachOf(*change.after) : kGapReach;
        Look& look = looks_[change.slot] = {};
        if (change.after) {
            look.ink = inkOfBody(*change.after);
            std::ranges::transform(change.after->shapes, std::back_inserter(look.parts), partOf);
        }
    }
    reaches_.resize(scene.bodies.slotCount());
    looks_.resize(reaches_.size());

    // A span also depends on the slots of its bodies and, for a gear, on other joints.
    if (slotsChanged || !patch.joints.empty() || jointSpans_.size() != scene.joints.slotCount()) {
        jointSpans_.assign(scene.joints.slotCount(), {});
        for (Slot slot = 0; slot < scene.joints.slotCount(); ++slot) {
            if (const Joint* joint = scene.joints.atSlot(slot))
                jointSpans_[slot] = spanOf(*joint);
        }
    }
}

} // namespace topple
