#include "model/fields/own_fields.h"

#include "model/fields/mechanics.h"

namespace topple {
namespace {

/// Turns a field of a body's start into one that follows When.
template <class Number>
void makeMotionField(Field& field, std::optional<Number> PartialMotion::* part) {
    field.live = true;
    field.read = [part](const FieldSource& source, ItemRef ref) {
        return Value(
            (PartialMotion::all(source.motionOf(*source.design.bodies.find(ref.body()))).*part).value_or(Number()));
    };
    field.write = [part, writeStart = field.write](Draft& draft, ItemRef ref, const Value& value, When when) {
        if (when == When::Start)
            return writeStart(draft, ref, value, when);
        PartialMotion motion;
        motion.*part = std::get<Number>(value);
        draft.setMotion(ref.body(), motion);
    };
}

Field bodyReading(const char* key, const QString& label, Unit unit, double (*measure)(const WorldState&, Slot)) {
    const auto read = [measure](const FieldSource& source, ItemRef ref) -> Value {
        if (source.when == When::Now) {
            const auto slot = source.now.scene.bodies.slotOf(ref.body());
            return slot ? float(measure(source.now, *slot)) : kNotMeasured;
        }
        Scene alone{.world = source.design.world};
        alone.bodies.put(*source.design.bodies.find(ref.body()));
        return float(measure(WorldState::of(alone), 0));
    };
    return {ItemKind::Body, key, label, {{.unit = unit, .section = kReadingsSection}}, true, read};
}

/// Plots name a body, and so reach a shape's values as "shape.friction".
Field firstShapeField(const Field& ofShape) {
    Field field{ItemKind::Body,
                "shape." + ofShape.key,
                QObject::tr("Shape %1").arg(ofShape.label.toLower()),
                {{.unit = ofShape.variants.front().unit}}};
    field.inTables = false;
    field.read = [ofShape](const FieldSource& source, ItemRef body) {
        const ItemRef shape(ItemKind::Shape, body.id);
        return ofShape.declarationFor(source.design, shape) ? ofShape.read(source, shape) : Value();
    };
    return field;
}

} // namespace

void addBodyFields(Fields& fields, const Fields& ofShapes) {
    makeMotionField(fieldWithKey(fields, "position.x"), &PartialMotion::x);
    makeMotionField(fieldWithKey(fields, "position.y"), &PartialMotion::y);
    makeMotionField(fieldWithKey(fields, "angle"), &PartialMotion::angle);
    makeMotionField(fieldWithKey(fields, "linearVelocity.x"), &PartialMotion::velocityX);
    makeMotionField(fieldWithKey(fields, "linearVelocity.y"), &PartialMotion::velocityY);
    makeMotionField(fieldWithKey(fields, "angularVelocity"), &PartialMotion::angularVelocity);
    makeMotionField(fieldWithKey(fields, "awake"), &PartialMotion::awake);

    fields.push_back(
        bodyReading("speed", QObject::tr("Speed"), Unit::MetrePerSecond, [](const WorldState& state, Slot slot) {
            return double(length(state.motions[slot].linearVelocity));
        }));
    for (const Additive& quantity : additiveQuantities())
        fields.push_back(bodyReading(quantity.key, quantity.label, quantity.unit, quantity.ofBody));
    for (const Field& field : ofShapes) {
        if (field.kind() == ValueKind::Number)
            fields.push_back(firstShapeField(field));
    }
}

} // namespace topple
