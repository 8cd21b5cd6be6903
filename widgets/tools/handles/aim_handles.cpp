#include "widgets/tools/handles/handles.h"

#include "widgets/painting/readouts.h"

namespace topple {
namespace {

constexpr double kAimKnobPixels = 62;

/// Adds a handle that turns a vector. The vector begins at a point of the item's body, and is given in a frame at that
/// angle.
template <class Item>
void addAimHandle(Handles& handles, ToolContext& context, const Item& item, Vec2 point, Vec2 Item::* vector,
                  bool turnsWithBody) {
    if (item.*vector == Vec2{})
        return;
    const Motion carrier = context.currentDraft().motionOf(item.body);
    const Vec2 origin = carrier.transform().toWorld(point);
    const float frame = turnsWithBody ? carrier.angle : 0;
    const auto drag = [&context, id = item.id, vector, origin, frame](Draft& draft, const Pointer& pointer) {
        const Vec2 arm = pointer.world - origin;
        const float angle = context.snapAngle(std::atan2(arm.y, arm.x), pointer);
        draft.change(id,
                     [&](Item& changed) { changed.*vector = rotated({length(changed.*vector), 0}, angle - frame); });
        return degreesReadout(angle);
    };
    const Vec2 knob = origin + normalized(rotated(item.*vector, frame)) * context.camera.metres(kAimKnobPixels);
    handles.points.push_back({knob, Handle::Look::Round, tr("Aim"), drag});
}

} // namespace

void addAimHandles(Handles& handles, ToolContext& context) {
    if (const auto* force = onlySelected<Force>(context); force && force->type == ForceType::Thrust)
        addAimHandle(handles, context, *force, force->anchor, &Force::force, force->turnsWithBody);
    if (const auto* tap = onlySelected<Liquid>(context); tap && tap->type == LiquidType::Tap)
        addAimHandle(handles, context, *tap, tap->position, &Liquid::velocity, true);
    if (const auto* emitter = onlySelected<Emitter>(context))
        addAimHandle(handles, context, *emitter, emitter->position, &Emitter::velocity, true);
}

} // namespace topple
