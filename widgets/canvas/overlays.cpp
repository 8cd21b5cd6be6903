#include "widgets/canvas/overlays.h"

#include "model/fields/shown_unit.h"
#include "model/geometry/convex_pieces.h"
#include "model/workspace/qt_text.h"
#include "widgets/painting/look_painter.h"
#include "widgets/painting/readouts.h"

namespace topple {
namespace {

/// An arrow ends where the body would be after this long.
constexpr float kArrowSeconds = 0.2F;

Vec2 centerOfMassAt(const WorldState& state, Slot slot) {
    return state.motions[slot].transform().toWorld((*state.masses)[slot].center);
}

void paintContacts(Surface& surface, const ToolContext& context) {
    const Bounds area = context.camera.visibleArea();
    const QRgb color = theme().error.rgb();
    for (const ContactPoint& contact : context.state().contacts) {
        if (!area.contains(contact.position))
            continue;
        const QPointF at = context.camera.toScreen(contact.position);
        const double size = std::min(4 + 4.0 * std::log1p(std::max(contact.force, 0.0F)), context.camera.scale / 2);
        surface.line(at, at + onScreen(contact.normal) * size, color);
        surface.disc(at, 2.5, ShapeStyle::solid(color));
    }
}

void paintGrabLines(Surface& surface, const ToolContext& context) {
    for (const GrabLine& grab : context.state().grabs) {
        const QRgb color = (grab.hand == kLocalHand ? theme().accent : theme().warning).rgb();
        const QPointF anchor = context.camera.toScreen(grab.anchor);
        const QPointF target = context.camera.toScreen(grab.target);
        surface.line(anchor, target, color, 2);
        surface.disc(anchor, 4, ShapeStyle::solid(color));
        surface.disc(target, 5, {theme().canvas.rgb(), color, 2});
    }
}

} // namespace

std::vector<Points> convexPiecesOf(const Body& body) {
    std::vector<Points> pieces;
    for (const Shape& shape : body.shapes) {
        if (shape.type == ShapeType::Polygon)
            std::ranges::move(convexPieces(shape.points), std::back_inserter(pieces));
    }
    return pieces;
}

void Overlays::setShown(Overlay overlay, bool shown) {
    if (shown)
        shown_.insert(overlay);
    else
        shown_.erase(overlay);
}

void Overlays::paint(Surface& surface, ToolContext& context) {
    paintBackground(surface, context.camera, theme(), shows(Overlay::Grid));
    context.painter.paintBodies(surface, context.state(), context.camera, theme(),
                                context.workspace.frame()->ghost.get());
    if (shows(Overlay::Pieces))
        paintPieces(surface, context);

    if (shows(Overlay::Sleep) || shows(Overlay::Velocities) || shows(Overlay::CentersOfMass))
        paintBodyMarks(surface, context);
    context.painter.paintLooks(surface, context.state(), context.camera, theme(),
                               shows(Overlay::Joints) ? std::nullopt : std::optional(ItemKind::Joint));
    if (shows(Overlay::Contacts))
        paintContacts(surface, context);
    paintGrabLines(surface, context);
    paintShownValues(surface, context.state(), theme());
}

void Overlays::paintPieces(Surface& surface, ToolContext& context) {
    const WorldState& state = context.state();
    const std::vector<std::vector<Points>>& pieces = *pieces_.of(state.scene.bodies);
    const QRgb color = theme().warning.rgb();
    for (const Slot slot : context.painter.bodiesNear(state, context.camera.visibleArea(2))) {
        context.painter.paintBody(surface, slot, state.motions[slot], context.camera, {withAlpha(color, 40), color});
        const Transform place = state.motions[slot].transform();
        for (const Points& piece : pieces[slot]) {
            for (std::size_t i = 0; i < piece.size(); ++i)
                surface.line(context.camera.toScreen(place.toWorld(piece[i])),
                             context.camera.toScreen(place.toWorld(piece[(i + 1) % piece.size()])), color);
        }
    }
}

void Overlays::paintBodyMarks(Surface& surface, ToolContext& context) const {
    const WorldState& state = context.state();
    std::vector<Slot> moving = context.painter.bodiesNear(state, context.camera.visibleArea(40));
    std::erase_if(moving, [&](Slot slot) { return !state.scene.bodies.atSlot(slot)->moves(); });
    const QRgb foreground = theme().foreground.rgb();
    const QRgb paper = theme().canvas.rgb();
    for (const Slot slot : moving) {
        if (shows(Overlay::Sleep) && !state.motions[slot].awake)
            context.painter.paintBody(surface, slot, state.motions[slot], context.camera,
                                      {withAlpha(paper, 175), theme().muted.rgb()});
    }
    for (const Slot slot : moving) {
        const Motion& motion = state.motions[slot];
        const Vec2 center = centerOfMassAt(state, slot);
        const QPointF at = context.camera.toScreen(center);
        if (shows(Overlay::Velocities))
            surface.arrow(at, context.camera.toScreen(center + motion.linearVelocity * kArrowSeconds), foreground);
        if (shows(Overlay::CentersOfMass)) {
            const QPointF axis = onScreen(rotated({1, 0}, motion.angle));
            surface.disc(at, 5, {paper, foreground});
            for (const double side : {-1.7, 1.7})
                surface.box({at + (axis + sideways(axis)) * side, axis, 1.7, 1.7}, ShapeStyle::solid(foreground));
        }
    }
}

void paintSelection(Surface& surface, ToolContext& context) {
    const Selected& selected = context.workspace.selected();
    if (selected.empty() && selected.spawned.empty())
        return;
    const WorldState& state = context.state();
    const Bounds area = context.camera.visibleArea(kGlyphReachPixels);
    const ShapeStyle style = accentStyle();
    for (const Slot slot : context.painter.bodiesNear(state, area)) {
        const BodyId id = state.scene.bodies.atSlot(slot)->id;
        if (!selected.contains(id))
            continue;
        auto shape = selected.shapes.lower_bound({id, 0});
        if (shape == selected.shapes.end() || shape->body != id)
            context.painter.paintBody(surface, slot, state.motions[slot], context.camera, style);
        for (; shape != selected.shapes.end() && shape->body == id; ++shape)
            context.painter.paintBody(surface, slot, state.motions[slot], context.camera, style, shape->index);
    }
    for (const ItemRef item : context.painter.looksNear(state, area)) {
        if (selected.contains(item))
            paintLook(surface, lookOf(item, state.scene), state, context.camera, theme(), Emphasis::Selected);
    }
}

void paintScaleBar(Surface& surface, const Camera& camera, const View& view) {
    const double metres = Camera{.scale = camera.scale / 3}.gridStep();
    const QPointF left(14, std::floor(camera.size.height()) - 12.5);
    const QPointF right = left + QPointF(metres * camera.scale, 0);
    const QPointF tick(0, -5);
    const QString text =
        view.gameUnits ? toQt(ShownUnit(Unit::Metre, view, false).text(metres)) : tr("%L1 m").arg(metres);
    const QRectF backing(left + QPointF(-5, -12),
                         right + QPointF(surface.painter().fontMetrics().horizontalAdvance(text) + 12, 7));
    surface.painter().fillRect(backing, QColor::fromRgba(withAlpha(theme().canvas.rgb(), 200)));
    surface.polyline(std::array{left + tick, left, right, right + tick}, theme().muted.rgb());
    surface.painter().setPen(theme().muted);
    surface.painter().drawText(right + QPointF(7, 2), text);
}

} // namespace topple
