
#include "model/core/text.h"
#include "model/fields/bad_values.h"
#include "model/fields/members.h"
#include "model/fields/own_fields.h"
#include "model/geometry/track_parts.h"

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

/// A shape has no id of its own. Its body and its number there tell a pasted row which shape it is.
void addShapeIdentity(Fields& ofShapes) {
    Field body = idField(ItemKind::Shape);
    body.label = "Body";
    body.variants.front().kind = ValueKind::Reference;
    body.variants.front().target = ItemKind::Body;
    const auto readNumber = [](const FieldSource&, ItemRef ref) { return Value(std::int64_t(ref.index) + 1); };
    const PropertyInfo info{.kind = ValueKind::Integer, .column = 1};
    ofShapes.insert(ofShapes.begin(), {body, Field{ItemKind::Shape, "number", "Shape", {info}, false, readNumber}});
}

Field bodyReading(const char* key, const std::string& label, Unit unit, double (*measure)(const WorldState&, Slot)) {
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

double netTorqueOn(const WorldState& state, Slot slot) {
    return state.angularAccelerations.empty() ? kNotMeasured
                                              : (*state.masses)[slot].inertia * state.angularAccelerations[slot];
}

Field trackPartsField() {
    const PropertyInfo info{
        .help = "One to a line: straight 2 m, or arc 1 m 90° with its radius. A positive angle turns left",
        .kind = ValueKind::Text,
        .section = findProperty(Shape(), "radius")->section,
        .multiline = true};
    Field field{ItemKind::Shape, "parts", "Track", {info}};
    field.inTables = false;
    field.editorOnly = true;
    field.isPresent = [](const Scene& scene, ItemRef ref) {
        const Shape& shape = *scene.find<Shape>(ref);
        return shape.isTrack() && shape.curve.empty();
    };
    field.read = [](const FieldSource& source, ItemRef ref) {
        return Value(textOf(trackThrough(source.design.find<Shape>(ref)->points)));
    };
    field.write = [](Draft& draft, ItemRef ref, const Value& value, When) {
        const auto parsed = parseTrack(std::get<std::string>(value));
        if (const auto* error = std::get_if<std::string>(&parsed))
            return draft.refuse(*error);
        draft.change<Shape>(
            ref, [&](Shape& shape) { shape.points = pointsOf(std::get<TrackParts>(parsed), shape.points.front()); });
    };
    return field;
}

/// A shape that is made a sensor loses its density, and gets the default one back when it is made solid.
void makeSensorsWeightless(Field& sensor) {
    sensor.write = [](Draft& draft, ItemRef ref, const Value& value, When) {
        draft.change<Shape>(ref, [on = std::get<bool>(value)](Shape& shape) {
            if (std::exchange(shape.sensor, on) != on && (on || shape.density == 0))
                shape.density = on ? 0 : Shape().density;
        });
    };
}

/// The velocity as a speed and a direction. Setting one keeps the other.
Field polarVelocityField(const char* key, const std::string& label, PropertyInfo info) {
    const bool isAngle = info.unit == Unit::Radian;
    Field field{ItemKind::Body, key, label, {info}, true};
    field.inTables = false;
    field.plottable = isAngle;
    field.read = [isAngle](const FieldSource& source, ItemRef ref) {
        const Vec2 velocity = source.motionOf(*source.design.bodies.find(ref.body())).linearVelocity;
        return Value(isAngle ? polarAngle(velocity + Vec2{}) : length(velocity));
    };
    field.write = [isAngle](Draft& draft, ItemRef ref, const Value& value, When when) {
        const Vec2 old =
            (when == When::Start ? draft.scene.startOf(ref.body()) : draft.motionOf(ref.body())).linearVelocity;
        const float typed = std::get<float>(value);
        if (isAngle && old == Vec2{})
            return draft.refuse("a body at rest has no direction; give it a speed first");
        const Vec2 velocity =
            tidied(isAngle ? rotated({length(old), 0}, typed) : (old == Vec2{} ? Vec2{1, 0} : normalized(old)) * typed);
        const PartialMotion motion{.velocityX = velocity.x, .velocityY = velocity.y};
        if (when == When::Start)
            draft.change(ref.body(), [&](Body& body) { body.start = motion.appliedTo(body.start); });
        else
            draft.setMotion(ref.body(), motion);
    };
    return field;
}

/// Plots and controls name a body, and so reach a shape's values as "shape.friction". Setting one sets it for all.
Field firstShapeField(const Field& ofShape) {
    Field field{ItemKind::Body,
                "shape." + ofShape.key,
                fmt::format("Shape {}", lowerCase(ofShape.label)),
                {ofShape.variants.front()}};
    PropertyInfo& info = field.variants.front();
    info.types = info.shownFor = ~0U;
    info.section = {};
    info.column = 0;
    field.inTables = false;
    field.hasEffect = [ofShape](const Scene& scene, ItemRef body) {
        return ofShape.mattersFor(scene, {ItemKind::Shape, body.id});
    };
    field.read = [ofShape](const FieldSource& source, ItemRef body) {
        const ItemRef shape(ItemKind::Shape, body.id);
        return ofShape.declarationFor(source.design, shape) ? ofShape.read(source, shape) : Value();
    };
    field.write = [ofShape](Draft& draft, ItemRef body, const Value& value, When when) {
        Member{body, &ofShape}.write(draft, value, when);
    };
    return field;
}

} // namespace

void addBodyFields(Fields& fields, Fields& ofShapes) {
    addShapeIdentity(ofShapes);
    makeSensorsWeightless(fieldWithKey(ofShapes, "sensor"));
    ofShapes.push_back(trackPartsField());
    Field& form = fieldWithKey(ofShapes, "form");
    form.hasEffect = [](const Scene& scene, ItemRef ref) {
        return scene.bodies.find(ref.body())->type == BodyType::Dynamic;
    };
    form.write = [write = form.write](Draft& draft, ItemRef ref, const Value& value, When when) {
        draft.change(ref.body(), [](Body& body) { body.inertia.reset(); }); // A typed inertia would hide the choice.
        write(draft, ref, value, when);
    };
    fieldWithKey(fields, "bullet").hasEffect = [](const Scene& scene, ItemRef) { return scene.world.isPlain(); };
    fieldWithKey(fields, "draggable").hasEffect = [](const Scene& scene, ItemRef) {
        return scene.view.dragOn == DragScope::Marked;
    };
    fieldWithKey(ofShapes, "density").hasEffect = [](const Scene& scene, ItemRef ref) {
        return scene.bodies.find(ref.body())->type == BodyType::Dynamic &&
               scene.find<Shape>(ref)->type != ShapeType::Chain;
    };
    const auto addMotion = [&fields](const char* key, std::string_view shortName, MotionPart part) {
        Field& field = fieldWithKey(fields, key);
        makeMotionField(field, part);
        field.shortName = shortName;
        field.motionPart = part;
        field.read = [read = field.read, part](const FieldSource& source, ItemRef ref) {
            return isBadInFrame(source, ref.body(), part) ? Value(float(NAN)) : read(source, ref);
        };
    };
    addMotion("position.x", "x", &PartialMotion::x);
    addMotion("position.y", "y", &PartialMotion::y);
    addMotion("angle", {}, &PartialMotion::angle);
    addMotion("linearVelocity.x", "vx", &PartialMotion::velocityX);
    addMotion("linearVelocity.y", "vy", &PartialMotion::velocityY);
    addMotion("angularVelocity", "spin", &PartialMotion::angularVelocity);
    makeMotionField(fieldWithKey(fields, "awake"), &PartialMotion::awake);

    PropertyInfo speed = fieldWithKey(fields, "linearVelocity.x").variants.front();
    speed.minimum = 0;
    speed.column = 0;
    speed.help = "Typing it keeps the direction";
    PropertyInfo direction = fieldWithKey(fields, "angularVelocity").variants.front();
    direction.unit = Unit::Radian;
    direction.column = 0;
    direction.help = "Of the velocity, counter-clockwise from the right";
    fields.insert(std::ranges::find(fields, "angularVelocity", &Field::key),
                  {polarVelocityField("velocity.speed", "Speed", speed),
                   polarVelocityField("velocity.angle", "Direction", direction)});
    fieldWithKey(fields, "awake").variants.front().section =
        fieldWithKey(fields, "allowSleep").variants.front().section;
    for (const char* key : {"path.points", "path.speed", "path.mode"}) {
        fieldWithKey(fields, key).isPresent = [](const Scene& scene, ItemRef ref) {
            return !scene.bodies.find(ref.body())->path.points.empty();
        };
    }

    fields.push_back(bodyReading("speed", "Speed", Unit::MetrePerSecond, [](const WorldState& state, Slot slot) {
        return double(length(state.motions[slot].linearVelocity));
    }));
    constexpr Unit kAcceleration = Unit::MetrePerSecondSquared;
    for (Field field : {bodyReading("acceleration.x", "Acceleration x", kAcceleration, accelerationAlong<&Vec2::x>),
                        bodyReading("acceleration.y", "Acceleration y", kAcceleration, accelerationAlong<&Vec2::y>),
                        bodyReading("netForce.x", "Net force x", Unit::Newton, netForceAlong<&Vec2::x>),
                        bodyReading("netForce.y", "Net force y", Unit::Newton, netForceAlong<&Vec2::y>),
                        bodyReading("torque", "Net torque", Unit::NewtonMetre, netTorqueOn)}) {
        field.variants.front().help = "The mean over the last step";
        fields.push_back(std::move(field));
    }
    for (const Additive& quantity : additiveQuantities())
        fields.push_back(bodyReading(quantity.key, quantity.label, quantity.unit, quantity.ofBody));
    fieldWithKey(fields, "angularMomentum").variants.front().help =
        "About the world's origin, with the body's own spin";
    for (const Field& field : ofShapes) {
        if (field.kind() == ValueKind::Number)
            fields.push_back(firstShapeField(field));
    }
}

} // namespace topple
