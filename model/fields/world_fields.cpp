#include "model/fields/own_fields.h"

#include "model/fields/mechanics.h"

namespace topple {
namespace {

Field captionField(const QString& key, const QString& label, QString View::* text) {
    constexpr Section kScene{QT_TRANSLATE_NOOP("Property", "Scene"), 0};
    Field field{ItemKind::World, key, label, {{.kind = ValueKind::Text, .section = kScene}}};
    field.read = [text](const FieldSource& source, ItemRef) { return Value(source.design.view.*text); };
    field.write = [text](Draft& draft, ItemRef, const Value& value, When) {
        draft.scene.view.*text = std::get<QString>(value);
    };
    return field;
}

double totalOf(const Additive& quantity, const WorldState& state) {
    double sum = 0;
    for (Slot slot = 0; slot < state.motions.size(); ++slot)
        sum += quantity.ofBody(state, slot);
    if (quantity.countsSprings) {
        for (const JointReading& reading : state.joints)
            sum += reading.energy;
    }
    return sum;
}

} // namespace

void addWorldFields(Fields& fields) {
    fieldWithKey(fields, "accuracy").write = [](Draft& draft, ItemRef, const Value& value, When) {
        draft.scene.world.switchTo(Accuracy(std::get<std::int64_t>(value)));
    };
    fields.push_back(captionField("title", QObject::tr("Title"), &View::title));
    fields.push_back(captionField("description", QObject::tr("Description"), &View::description));
    fields.back().variants.front().multiline = true;
    for (const Additive& quantity : additiveQuantities()) {
        fields.push_back(
            {ItemKind::World,
             quantity.key,
             quantity.label,
             {{.unit = quantity.unit}},
             true,
             [&quantity](const FieldSource& source, ItemRef) { return Value(float(totalOf(quantity, source.now))); }});
    }
}

} // namespace topple
