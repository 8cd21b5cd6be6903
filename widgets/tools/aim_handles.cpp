#include "widgets/tools/handles.h"

#include "widgets/painting/readouts.h"

namespace topple {
namespace {

constexpr double kAimKnobPixels = 62;

/// Turns a vector that begins at a point of the item's body, and is given in a frame at that angle.
template <class Item>
void addAimHandle(Handles& handles, Stage& stage, const Item& item, Vec2 point, Vec2 Item::* vector,
                  bool turnsWithBody) {
    if (item.*vector == Vec2{})
        return;
    const Motion carrier = stage.present().motionOf(item.body);
    const Vec2 origin = carrier.transform().toWorld(point);
    const float frame = turnsWithBody ? carrier.angle : 0;
    const auto drag = [&stage, id = item.id, vector, origin, frame](Draft& draft, const Pointer& pointer) {
        const Vec2 arm = pointer.world - origin;
        const float angle = stage.snapAngle(std::atan2(arm.y, arm.x), pointer);
        draft.change(id,
                     [&](Item& changed) { changed.*vector = rotated({length(changed.*vector), 0}, angle - frame); });
        return degreesReadout(angle);
    };
    const Vec2 knob = origin + normalized(rotated(item.*vector, frame)) * stage.camera.metres(kAimKnobPixels);
    handles.points.push_back({knob, Handle::Look::Round, QObject::tr("Aim"), drag});
}

} // namespace

void addAimHandles(Handles& handles, Stage& stage) {
    if (const auto* force = onlySelected<Force>(stage); force && force->type == ForceType::Thrust)
        addAimHandle(handles, stage, *force, force->anchor, &Force::force, force->turnsWithBody);
    if (const auto* emitter = onlySelected<Emitter>(stage))
        addAimHandle(handles, stage, *emitter, emitter->position, &Emitter::velocity, true);
}

} // namespace topple
