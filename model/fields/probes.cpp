#include "model/fields/probes.h"

#include "model/fields/own_fields.h"

namespace topple {

const Field* fieldOf(const Probe& probe, const Scene& scene) {
    for (const Field& field : fieldsOf(probe.item.kind)) {
        if (field.key == probe.key && field.plottable && field.kind() == ValueKind::Number &&
            field.declarationFor(scene, probe.item))
            return &field;
    }
    return nullptr;
}

float measure(const Probe& probe, const WorldState& state) {
    const Field* field = fieldOf(probe, state.scene);
    const Value value = field ? field->read({state.scene, state}, probe.item) : Value();
    return std::holds_alternative<float>(value) ? std::get<float>(value) : kNotMeasured;
}

Unit unitOf(const Probe& probe, const Scene& scene) {
    const Field* field = fieldOf(probe, scene);
    return field ? field->declarationFor(scene, probe.item)->unit : Unit::None;
}

QString describe(const Probe& probe, const Scene& scene) {
    const Field* field = fieldOf(probe, scene);
    if (!field || probe.item.kind == ItemKind::World)
        return field ? field->label : probe.key;
    const QString name = scene.nameOf(probe.item);
    return QObject::tr("%1 of %2").arg(field->label, name.isEmpty() ? describe(probe.item, scene) : name);
}

} // namespace topple
