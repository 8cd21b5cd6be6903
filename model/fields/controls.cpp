#include "model/fields/controls.h"

#include "model/core/text.h"
#include "model/fields/members.h"

namespace topple {
namespace {

float shownNumberOf(const Value& value, Unit unit) {
    if (const auto* number = std::get_if<float>(&value))
        return float(*number * shownScale(unit));
    const auto* whole = std::get_if<std::int64_t>(&value);
    return whole ? float(*whole) : float(value == Value(true));
}

} // namespace

bool isBindable(const Field& field, const Scene& scene, ItemRef item) {
    return field.takesNumbers() && field.declarationFor(scene, item);
}

const Field* fieldOf(const Control& control, const Scene& scene) {
    const Field* field = findField(scene, control.subject(), control.property);
    return field && field->takesNumbers() ? field : nullptr;
}

std::string whyUnbound(const Control& control, const Scene& scene) {
    if (control.property.empty() || fieldOf(control, scene))
        return {};
    return fmt::format("{} has no number or flag \"{}\" to set", describe(control.subject(), scene),
                       firstCharacters(control.property, 40));
}

Unit unitOf(const Control& control, const Scene& scene) {
    const Field* field = fieldOf(control, scene);
    return field ? field->declarationFor(scene, control.subject())->unit : Unit::None;
}

Control unbound(Control control) {
    for (const Property<Control>& property : referencesOf<Control>())
        property.set(control, Value());
    control.property.clear();
    return control;
}

bool setsStart(const Control& control, const Scene& scene) {
    const Field* field = fieldOf(control, scene);
    return field && field->live && control.ofBody && scene.bodies.find(*control.ofBody)->moves();
}

bool setsSetUp(const Control& control) {
    static const Strings keys{"mass", "massCenter", "inertia", "shape", "friction", "restitution"};
    return control.subject().kind <= ItemKind::Body &&
           std::ranges::count(keys, control.property.substr(0, control.property.find('.'))) > 0 &&
           control.property != "shape.surfaceSpeed";
}

bool letsGoOfButton(const Control& control, float amount) {
    return control.type == ControlType::Button && control.nearestTo(amount) == control.minimum;
}

std::optional<float> valueOf(const Control& control, const WorldState& state) {
    if (control.property.empty() && control.type == ControlType::Button)
        return state.keysDown.contains(control.heldKey()) ? control.maximum : control.minimum;
    if (control.property.empty())
        return control.value;
    const Field* field = fieldOf(control, state.scene);
    if (!field)
        return std::nullopt;
    return shownNumberOf(field->read({state.scene, state, When::Start}, control.subject()),
                         unitOf(control, state.scene));
}

void moveControl(Draft& draft, ControlId id, float wanted) {
    if (!draft.scene.contains(id))
        return;
    const Control control = *draft.scene.find<Control>(id);
    const float amount = control.nearestTo(wanted);
    if (control.property.empty())
        return draft.change(id, [amount](Control& changed) { changed.value = amount; });
    const Field* field = fieldOf(control, draft.scene);
    if (!field)
        return draft.refuse(whyUnbound(control, draft.scene), describe(control));
    const Member member{control.subject(), field, field->declarationFor(draft.scene, control.subject())};
    member.setNumber(draft, amount / shownScale(member.info->unit), When::Start);
}

Control controlFor(const Field& field, ItemRef item, const FieldSource& source) {
    Control control{.name = field.label, .property = field.key};
    for (const Property<Control>& property : referencesOf<Control>()) {
        if (property.target == item.kind)
            property.set(control, std::int64_t(item.id));
    }
    if (field.kind() == ValueKind::Flag) {
        control.type = ControlType::Switch;
        return control;
    }
    const PropertyInfo& info = *field.declarationFor(source.design, item);
    const float now = shownNumberOf(field.read(source, item), info.unit);
    const bool isShare = info.unit == Unit::None && info.kind == ValueKind::Number && std::abs(now) <= 1;
    const double size = info.unit == Unit::Radian ? (std::abs(now) < 90 ? 90 : 180)
                        : isShare                 ? 1
                        : now == 0                ? 10
                                                  : roundedUp(1.5 * std::abs(now));
    const double step = field.kind() == ValueKind::Integer ? 1 : roundedUp(size / 100);
    const double low = info.minimum * shownScale(info.unit);
    control.step = float(step);
    control.minimum = float(low > 0 || field.key == "length" ? std::max(low, step)
                            : now == 0                       ? std::max(low, -size)
                                                             : 0);
    control.maximum = float(std::clamp(now < 0 ? -size : size, low, info.maximum * shownScale(info.unit)));
    return control;
}

} // namespace topple
