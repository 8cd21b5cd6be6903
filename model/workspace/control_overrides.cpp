#include "model/workspace/control_overrides.h"

#include "model/fields/controls.h"

namespace topple {
namespace {

std::optional<float> valueInDesign(const Scene& design, ControlId id) {
    const Control* control = design.find<Control>(id);
    return control ? valueOf(*control, {.scene = design}) : std::nullopt;
}

void shareEqualItems(Scene& scene, const Scene& earlier) {
    Kinds::forEach([&]<class Item>() {
        Table<Item>& table = ofKind<Item>(scene);
        for (const auto& [slot, before, after] : table.changesSince(ofKind<Item>(earlier))) {
            if (before && after && *before == *after) {
                table.remove(after->id);
                table.putAt(slot, before);
            }
        }
    });
}

} // namespace

std::optional<Problem> ControlOverrides::tryOnScratch(ControlId id, float value) {
    Draft draft(scratch_.scene(), nullptr);
    moveControl(draft, id, value);
    return scratch_.commit({}, std::move(draft));
}

const Scene& ControlOverrides::applyTo(const Scene& design) {
    if (overrides_.empty())
        return applied_ = design;
    scratch_.open(design);
    for (const Override& each : std::exchange(overrides_, {})) {
        if (valueInDesign(design, each.control) == each.own && !tryOnScratch(each.control, each.value))
            overrides_.push_back(each);
    }
    Scene next = scratch_.scene();
    shareEqualItems(next, applied_);
    return applied_ = std::move(next);
}

std::optional<Problem> ControlOverrides::set(const Scene& design, ControlId id, float value) {
    scratch_.open(applyTo(design));
    if (std::optional<Problem> refusal = tryOnScratch(id, value))
        return refusal;
    remove(id);
    overrides_.push_back({id, value, valueInDesign(design, id)});
    return std::nullopt;
}

bool ControlOverrides::remove(ControlId id) {
    return std::erase_if(overrides_, [id](const Override& each) { return each.control == id; }) > 0;
}

} // namespace topple
