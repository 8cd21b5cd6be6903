#include "widgets/tools/handles.h"

#include "model/edit/arrange/transforming.h"
#include "model/edit/joints/joining.h"
#include "model/scene/shape_geometry.h"
#include "widgets/painting/look_painter.h"
#include "widgets/painting/readouts.h"
#include "widgets/painting/render.h"

namespace topple {
namespace {

/// Measuring more than this for every repaint would slow the canvas.
constexpr std::size_t kMostItemsWithHandles = 2000;
constexpr double kHandleGapPixels = 7;
constexpr double kTurnStalkPixels = 24;

/// The rectangle around the selection: turned with a lone item, else upright.
struct SelectionBox {
    Transform place;
    float angle = 0;
    Vec2 half;
    bool stretches = false; ///< Whether its sides may be scaled separately.
    bool round = false;

    Vec2 at(Vec2 side, float gap = 0) const {
        return place.toWorld({side.x * (half.x + gap), side.y * (half.y + gap)});
    }
};

SelectionBox selectionBoxOf(const Look& look, const WorldState& state) {
    const float angle = angleOf(look, state);
    Bounds bounds;
    for (const Vec2 corner : cornersOf(look, state))
        bounds.add(rotated(corner, -angle));
    return {Transform(rotated(bounds.center(), angle), angle), angle, bounds.size() / 2};
}

SelectionBox selectionBoxOf(const Stage& stage, const ItemRefs& items) {
    const Draft present = stage.present();
    if (items.size() > 1) {
        Bounds bounds = boundsOf(present, stage.workspace.selected().bodies);
        bounds.add(boundsOfLooks(items, stage.state()));
        return {Transform(bounds.center(), 0), 0, bounds.size() / 2};
    }
    if (items.front().kind != ItemKind::Body) {
        SelectionBox box = selectionBoxOf(lookOf(items.front(), stage.state().scene), stage.state());
        box.stretches = items.front().kind == kKindOf<Image>;
        return box;
    }
    const Body& body = *present.scene.bodies.find(items.front().body());
    const Motion pose = present.motionOf(body.id);
    const Bounds bounds = boundsOf(body, Transform());
    const bool round = isWheelLike(body) && body.shapes.size() == 1;
    return {Transform(pose.transform().toWorld(bounds.center()), pose.angle), pose.angle, bounds.size() / 2, !round,
            round};
}

/// So that a snapped drag leaves round numbers.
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

Handle scaleHandle(Stage& stage, const SelectionBox& box, Vec2 side) {
    const Vec2 position = box.at(side, stage.camera.metres(kHandleGapPixels));
    const auto drag = [&stage, box, side, position](Draft& draft, const Pointer& pointer) {
        const Selected& items = stage.workspace.selected();
        Pointer corner = pointer;
        corner.world += box.at(side) - position;
        const Vec2 pivot = box.round ? box.place.origin : box.at(-side);
        const Vec2 was = box.place.unrotate(box.at(side) - pivot);
        const Vec2 now = box.place.unrotate(stage.snap(corner, items.bodies) - pivot);
        const auto ratio = [](float part, float whole) {
            return std::abs(whole) > 1e-7F ? std::max(part / whole, 0.02F) : 1;
        };
        float evenly = ratio(dot(now, was), dot(was, was));
        if (box.round)
            evenly = stage.snapLength(evenly * box.half.x, pointer) / box.half.x;
        const bool stretches = box.stretches && !pointer.constrained();
        const Vec2 factors = stretches
                                 ? Vec2{side.x != 0 ? ratio(now.x, was.x) : 1, side.y != 0 ? ratio(now.y, was.y) : 1}
                                 : Vec2{evenly, evenly};
        applyMapping(draft, items, {.pivot = pivot, .factors = factors, .frameAngle = box.angle});
        tidyUp(draft, items.bodies);
        return sizeReadout(Vec2{box.half.x * factors.x, box.half.y * factors.y} * 2);
    };
    return {position, Handle::Look::Square, QObject::tr("Scale"), drag};
}

Handle turnHandle(Stage& stage, const SelectionBox& box, Vec2 position) {
    const auto drag = [&stage, box](Draft& draft, const Pointer& pointer) {
        const Vec2 arm = box.place.toLocal(pointer.world);
        const float angle = stage.snapAngle(box.angle + std::atan2(-arm.x, arm.y), pointer);
        applyMapping(draft, stage.workspace.selected(), {.pivot = box.place.origin, .turn = angle - box.angle});
        return degreesReadout(angle);
    };
    return {position, Handle::Look::Round, QObject::tr("Rotate"), drag};
}

} // namespace

void addTransformHandles(Handles& handles, Stage& stage) {
    const Selected& selected = stage.workspace.selected();
    if (selected.size() - selected.joints.size() > kMostItemsWithHandles || stage.holdsLocked())
        return;
    ItemRefs items = selected.refs();
    std::erase_if(items, [&](ItemRef item) {
        return item.kind == ItemKind::Joint || (item.kind != ItemKind::Body && !stage.state().scene.contains(item));
    });
    if (items.empty())
        return;
    const SelectionBox box = selectionBoxOf(stage, items);
    if (box.half == Vec2{}) // A mark, such as a thrust's.
        return;
    const float gap = stage.camera.metres(kHandleGapPixels);
    Points frame;
    for (const Vec2 side : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
        handles.points.push_back(scaleHandle(stage, box, side));
        frame.push_back(box.at(side, gap));
    }
    frame.push_back(frame.front());
    handles.guides.push_back(std::move(frame));
    for (const Vec2 side : {Vec2{-1, 0}, Vec2{1, 0}, Vec2{0, -1}, Vec2{0, 1}}) {
        if (box.stretches && (side.x != 0 ? box.half.y : box.half.x) > gap)
            handles.points.push_back(scaleHandle(stage, box, side));
    }
    const Vec2 knob = box.at({0, 1}, gap + stage.camera.metres(kTurnStalkPixels));
    handles.guides.push_back({box.at({0, 1}, gap), knob});
    handles.points.push_back(turnHandle(stage, box, knob));
}

Handle moveHandle(Stage& stage, Vec2 taken) {
    // What snaps is the origin of the body in hand, not the place where it happened to be taken.
    Vec2 origin = taken;
    if (const Selected& items = stage.workspace.selected(); items.bodies.empty() && ofKind<Image>(items).size() == 1)
        origin = boundsOf(stage.present(), items).center();
    const auto isSelected = [&](const Body& body) { return stage.workspace.selected().bodies.contains(body.id); };
    if (const BodyId id = stage.bodyAt(taken, 4, isSelected); id != kWorld)
        origin = stage.present().motionOf(id).position;
    const auto drag = [&stage, origin](Draft& draft, const Pointer& pointer) {
        const Selected& items = stage.workspace.selected();
        Vec2 shift = stage.snap(pointer, items.bodies) - origin;
        if (pointer.constrained())
            (std::abs(shift.x) < std::abs(shift.y) ? shift.x : shift.y) = 0;
        applyMapping(draft, items, {.shift = shift});
        tidyUp(draft, items.bodies);
        return placeReadout(origin + shift);
    };
    return {origin, Handle::Look::Round, QObject::tr("Move"), drag};
}

} // namespace topple
