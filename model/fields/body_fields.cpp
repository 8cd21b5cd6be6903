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
        for (Force force : ofKind<Force>(source.design)) {
            if (force.type == ForceType::Attractor && force.body != ref.body()) {
                force.anchor =
                    source.design.startOf(std::exchange(force.body, kWorld)).transform().toWorld(force.anchor);
                ofKind<Force>(alone).put(std::move(force));
            }
        }
        return float(measure(WorldState::of(alone), 0));
    };
    return {ItemKind::Body, key, label, {{.unit = unit, .section = kReadingsSection}}, true, read};
}

template <float Vec2::* Axis>
double accelerationAlong(const WorldState& state, Slot slot) {
    return state.accelerations.empty() ? kNotMeasured : state.accelerations[slot].*Axis;
}

template <float Vec2::* Axis>
double netForceAlong(const WorldState& state, Slot slot) {
    return (*state.masses)[slot].mass * accelerationAlong<Axis>(state, slot);
}

/// Whoever makes a sensor means it to weigh nothing.
void makeSensorsWeightless(Field& sensor) {
    sensor.write = [](Draft& draft, ItemRef ref, const Value& value, When) {
        draft.change<Shape>(ref, [on = std::get<bool>(value)](Shape& shape) {
            if (std::exchange(shape.sensor, on) != on && (on || shape.density == 0))
                shape.density = on ? 0 : Shape().density;
        });
    };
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

void addBodyFields(Fields& fields, Fields& ofShapes) {
    makeSensorsWeightless(fieldWithKey(ofShapes, "sensor"));
    makeMotionField(fieldWithKey(fields, "position.x"), &PartialMotion::x);
    makeMotionField(fieldWithKey(fields, "position.y"), &PartialMotion::y);
    makeMotionField(fieldWithKey(fields, "angle"), &PartialMotion::angle);
    makeMotionField(fieldWithKey(fields, "linearVelocity.x"), &PartialMotion::velocityX);
    makeMotionField(fieldWithKey(fields, "linearVelocity.y"), &PartialMotion::velocityY);
    makeMotionField(fieldWithKey(fields, "angularVelocity"), &PartialMotion::angularVelocity);
    makeMotionField(fieldWithKey(fields, "awake"), &PartialMotion::awake);

    for (const char* key : {"path.points", "path.speed", "path.mode"}) {
        fieldWithKey(fields, key).isPresent = [](const Scene& scene, ItemRef ref) {
            return !scene.bodies.find(ref.body())->path.points.empty();
        };
    }

    fields.push_back(
        bodyReading("speed", QObject::tr("Speed"), Unit::MetrePerSecond, [](const WorldState& state, Slot slot) {
            return double(length(state.motions[slot].linearVelocity));
        }));
    constexpr Unit kAcceleration = Unit::MetrePerSecondSquared;
    for (Field field :
         {bodyReading("acceleration.x", QObject::tr("Acceleration x"), kAcceleration, accelerationAlong<&Vec2::x>),
          bodyReading("acceleration.y", QObject::tr("Acceleration y"), kAcceleration, accelerationAlong<&Vec2::y>),
          bodyReading("netForce.x", QObject::tr("Net force x"), Unit::Newton, netForceAlong<&Vec2::x>),
          bodyReading("netForce.y", QObject::tr("Net force y"), Unit::Newton, netForceAlong<&Vec2::y>)}) {
        field.variants.front().untranslatedHelp = QT_TRANSLATE_NOOP("Property", "The mean over the last step");
        fields.push_back(std::move(field));
    }
    for (const Additive& quantity : additiveQuantities())
        fields.push_back(bodyReading(quantity.key, quantity.label, quantity.unit, quantity.ofBody));
    fieldWithKey(fields, "angularMomentum").variants.front().untranslatedHelp =
        QT_TRANSLATE_NOOP("Property", "About the world's origin, with the body's own spin");
    for (const Field& field : ofShapes) {
        if (field.kind() == ValueKind::Number)
            fields.push_back(firstShapeField(field));
    }
}

} // namespace topple
