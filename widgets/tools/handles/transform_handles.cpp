#include "widgets/tools/handles/handles.h"

#include "model/edit/arrange/transforming.h"
#include "model/edit/joints/joining.h"
#include "model/scene/items/shape_geometry.h"
#include "widgets/painting/look_painter.h"
#include "widgets/painting/readouts.h"
#include "widgets/painting/render.h"

namespace topple {
namespace {

/// Measuring more items than this for every repaint would slow the canvas.
constexpr std::size_t kMostItemsWithHandles = 2000;
constexpr double kHandleGapPixels = 7;
/// The handles of a small item stay this far from its middle, so that it can still be seen and picked up.
constexpr double kLeastHandleReachPixels = 17;
constexpr double kTurnStalkPixels = 24;

/// The rectangle around the selection. It turns with a single item, and is upright for several.
struct SelectionBox {
    Transform place;
    float angle = 0;
    Vec2 half;
    bool stretches = false; ///< Whether its sides may be scaled separately.
    bool round = false;

    Vec2 at(Vec2 side) const { return place.toWorld({side.x * half.x, side.y * half.y}); }
    /// Returns the point of the frame that the handles sit on, or one that is some pixels above that.
    Vec2 onFrame(Vec2 side, const Camera& camera, double pixelsAbove = 0) const {
        const auto reach = [&](float own) {
            return std::max(own + camera.metres(kHandleGapPixels), camera.metres(kLeastHandleReachPixels));
        };
        return place.toWorld({side.x * reach(half.x), side.y * reach(half.y) + camera.metres(pixelsAbove)});
    }
};

SelectionBox selectionBoxOf(const Look& look, const WorldState& state) {
    const float angle = angleOf(look, state);
    Bounds bounds;
    for (const Vec2 corner : cornersOf(look, state))
        bounds.add(rotated(corner, -angle));
    return {Transform(rotated(bounds.center(), angle), angle), angle, bounds.size() / 2};
}

SelectionBox selectionBoxOf(const ToolContext& context, const ItemRefs& items) {
    const Draft present = context.currentDraft();
    if (items.size() > 1) {
        Bounds bounds = boundsOf(present, context.workspace.selected().bodies);
        bounds.add(boundsOfLooks(items, context.state()));
        return {Transform(bounds.center(), 0), 0, bounds.size() / 2};
    }
    if (items.front().kind != ItemKind::Body) {
        SelectionBox box = selectionBoxOf(lookOf(items.front(), context.state().scene), context.state());
        box.stretches = infoOf(items.front().kind).stretches;
        return box;
    }
    const Body& body = *present.scene.bodies.find(items.front().body());
    const Motion pose = present.motionOf(body.id);
    const Bounds bounds = boundsOf(body, Transform());
    const bool round = isWheelLike(body) && body.shapes.size() == 1;
    return {Transform(pose.transform().toWorld(bounds.center()), pose.angle), pose.angle, bounds.size() / 2, !round,
            round};
}

/// Rounds the bodies' values, so that a snapped drag leaves round numbers.
void tidyUp(Draft& draft, const std::set<BodyId>& bodies) {
    if (bodies.size() != 1)
        return;
    const BodyId id = *bodies.begin();
    const Vec2 position = tidied(draft.motionOf(id).position);
    draft.setMotion(id, {position.x, position.y});
    draft.change(id, [&](Body& body) {
        for (Shape& shape :
             body.shapes != draft.base().bodies.find(id)->shapes ? std::span(body.shapes) : std::span<Shape>()) {
            for (float* size : {&shape.radius, &shape.length, &shape.width, &shape.height})
                *size = tidied(*size);
        }
    });
}

Handle scaleHandle(ToolContext& context, const SelectionBox& box, Vec2 side) {
    const Vec2 position = box.onFrame(side, context.camera);
    const auto drag = [&context, box, side, position](Draft& draft, const Pointer& pointer) {
        const Selected& items = context.workspace.selected();
        Pointer corner = pointer;
        corner.world += box.at(side) - position;
        const Vec2 pivot = box.round ? box.place.origin : box.at(-side);
        const Vec2 was = box.place.unrotate(box.at(side) - pivot);
        const Vec2 now = box.place.unrotate(context.snap(corner, items.bodies) - pivot);
        const auto ratio = [](float part, float whole) {
            return std::abs(whole) > 1e-7F ? std::max(part / whole, 0.02F) : 1;
        };
        float evenly = ratio(dot(now, was), dot(was, was));
        if (box.round)
            evenly = context.snapLength(evenly * box.half.x, pointer) / box.half.x;
        const bool stretches = box.stretches && !pointer.constrained();
        const Vec2 factors = stretches
                                 ? Vec2{side.x != 0 ? ratio(now.x, was.x) : 1, side.y != 0 ? ratio(now.y, was.y) : 1}
                                 : Vec2{evenly, evenly};
        applyMapping(draft, items, {.pivot = pivot, .factors = factors, .frameAngle = box.angle});
        tidyUp(draft, items.bodies);
        return sizeReadout(Vec2{box.half.x * factors.x, box.half.y * factors.y} * 2);
    };
    return {position, Handle::Look::Square, tr("Scale"), drag};
}

Handle turnHandle(ToolContext& context, const SelectionBox& box, Vec2 position) {
    const auto drag = [&context, box](Draft& draft, const Pointer& pointer) {
        const Vec2 arm = box.place.toLocal(pointer.world);
        const float angle = context.snapAngle(box.angle + std::atan2(-arm.x, arm.y), pointer);
        applyMapping(draft, context.workspace.selected(), {.pivot = box.place.origin, .turn = angle - box.angle});
        return degreesReadout(angle);
    };
    return {position, Handle::Look::Round, tr("Rotate"), drag};
}

} // namespace

void addTransformHandles(Handles& handles, ToolContext& context) {
    const Selected& selected = context.workspace.selected();
    if (selected.size() - selected.joints.size() > kMostItemsWithHandles || context.selectionHasLocked())
        return;
    ItemRefs items = selected.refs();
    std::erase_if(items, [&](ItemRef item) {
        const WorldState& state = context.state();
        if (item.kind == ItemKind::Body)
            return state.lost && state.lost->contains(item.body());
        return item.kind == ItemKind::Joint || !state.scene.contains(item);
    });
    if (items.empty())
        return;
    const SelectionBox box = selectionBoxOf(context, items);
    if (box.half == Vec2{}) // The item is a mark without a size, such as a thrust.
        return;
    const float gap = context.camera.metres(kHandleGapPixels);
    Points frame;
    for (const Vec2 side : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
        handles.points.push_back(scaleHandle(context, box, side));
        frame.push_back(box.onFrame(side, context.camera));
    }
    frame.push_back(frame.front());
    handles.guides.push_back(std::move(frame));
    for (const Vec2 side : {Vec2{-1, 0}, Vec2{1, 0}, Vec2{0, -1}, Vec2{0, 1}}) {
        if (box.stretches && (side.x != 0 ? box.half.y : box.half.x) > gap)
            handles.points.push_back(scaleHandle(context, box, side));
    }
    const Vec2 knob = box.onFrame({0, 1}, context.camera, kTurnStalkPixels);
    handles.guides.push_back({box.onFrame({0, 1}, context.camera), knob});
    handles.points.push_back(turnHandle(context, box, knob));
}

Handle moveHandle(ToolContext& context, Vec2 taken) {
    // The origin of the dragged body snaps, not the point at which it was picked up.
    Vec2 origin = taken;
    if (const Selected& items = context.workspace.selected(); items.bodies.empty() && ofKind<Image>(items).size() == 1)
        origin = boundsOf(context.currentDraft(), items).center();
    const auto isSelected = [&](const Body& body) { return context.workspace.selected().bodies.contains(body.id); };
    if (const BodyId id = context.bodyAt(taken, 4, isSelected); id != kWorld)
        origin = context.currentDraft().motionOf(id).position;
    const auto drag = [&context, origin](Draft& draft, const Pointer& pointer) {
        const Selected& items = context.workspace.selected();
        Vec2 shift = context.snap(pointer, items.bodies) - origin;
        if (pointer.constrained())
            (std::abs(shift.x) < std::abs(shift.y) ? shift.x : shift.y) = 0;
        applyMapping(draft, items, {.shift = shift});
        tidyUp(draft, items.bodies);
        return placeReadout(origin + shift);
    };
    return {origin, Handle::Look::Round, tr("Move"), drag};
}

} // namespace topple
