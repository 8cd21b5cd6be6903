#include "model/fields/probes.h"

#include "model/fields/own_fields.h"

namespace topple {
namespace {

constexpr QStringView kShownPrefix = u"shown.";

std::optional<QString> shownNameOf(const Probe& probe) {
    const bool isShown = probe.item.kind == ItemKind::World && probe.key.startsWith(kShownPrefix);
    return isShown ? std::optional(probe.key.mid(kShownPrefix.size())) : std::nullopt;
}

float shownNumber(const QString& name, const WorldState& state) {
    const auto found = std::ranges::find(state.values, name, &ShownValue::name);
    if (found == state.values.end() || std::holds_alternative<QString>(found->value))
        return kNotMeasured;
    const auto* flag = std::get_if<bool>(&found->value);
    return flag ? float(*flag) : float(std::clamp(std::get<double>(found->value), -1e38, 1e38));
}

} // namespace

Probe probeOfShown(const QString& name) {
    return {{}, kShownPrefix.toString() + name};
}

const Field* fieldOf(const Probe& probe, const Scene& scene) {
    static const Field shown{.variants = {{}}, .live = true};
    if (shownNameOf(probe))
        return &shown;
    for (const Field& field : fieldsOf(probe.item.kind)) {
        if (field.key == probe.key && field.plottable && field.kind() == ValueKind::Number &&
            field.declarationFor(scene, probe.item))
            return &field;
    }
    return nullptr;
}

float measure(const Probe& probe, const WorldState& state) {
    if (const auto name = shownNameOf(probe))
        return shownNumber(*name, state);
    const Field* field = fieldOf(probe, state.scene);
    const Value value = field ? field->read({state.scene, state}, probe.item) : Value();
    return std::holds_alternative<float>(value) ? std::get<float>(value) : kNotMeasured;
}

Unit unitOf(const Probe& probe, const Scene& scene) {
    const Field* field = fieldOf(probe, scene);
    return field ? field->declarationFor(scene, probe.item)->unit : Unit::None;
}

QString describe(const Probe& probe, const Scene& scene) {
    if (const auto name = shownNameOf(probe))
        return *name;
    const Field* field = fieldOf(probe, scene);
    if (!field || probe.item.kind == ItemKind::World)
        return field ? field->label : probe.key;
    const QString name = scene.nameOf(probe.item);
    return QObject::tr("%1 of %2").arg(field->label, name.isEmpty() ? describe(probe.item, scene) : name);
}

} // namespace topple
