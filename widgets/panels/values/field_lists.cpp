#include "widgets/panels/values/field_lists.h"

#include "model/edit/joining.h"
#include "model/edit/pendulum.h"
#include "model/scene/properties.h"
#include "model/scene/quantities.h"
#include "widgets/panels/values/item_access.h"

namespace topple {
namespace {

using Coordinate = float Vec2::*; ///< Null stands for the whole value.

Value coordinateOf(const Value& value, Coordinate coordinate) {
    const auto* vector = std::get_if<Vec2>(&value);
    return coordinate && vector ? Value(vector->*coordinate) : value;
}

Value withCoordinate(const Value& whole, Coordinate coordinate, const Value& part) {
    if (!coordinate || part == Value())
        return part;
    Vec2 vector = std::get<Vec2>(whole);
    vector.*coordinate = std::get<float>(part);
    return vector;
}

/// What is in force for a body: where it has no override, what its shapes or the palette give.
Value effectiveValue(const Body& body, const Property<Body>& property) {
    Value value = property.get(body);
    if (value != Value())
        return value;
    if (property.kind == Kind::Colour)
        return displayColor(body);
    const MassData mass = massOf(body);
    return property.kind == Kind::Vector ? Value(mass.center)
                                         : Value(property.key == "mass" ? mass.mass : mass.inertia);
}

template <class Item>
Value effectiveValue(const Item& item, const Property<Item>& property) {
    return property.get(item);
}

Field& fieldWithKey(std::vector<Field>& fields, const QString& key) {
    return *std::ranges::find(fields, key, &Field::key);
}

template <class Item>
void addPropertyField(std::vector<Field>& fields, ItemKind kind, const Property<Item>& property,
                      Coordinate coordinate) {
    const QString axis = !coordinate ? "" : coordinate == &Vec2::x ? "x" : "y";
    const QString key = coordinate ? property.name() + '.' + axis : property.name();
    PropertyInfo info = property;
    if (coordinate) {
        info.kind = Kind::Number;
        info.nonZero = false;
    }
    if (std::ranges::count(fields, key, &Field::key) > 0)
        return fieldWithKey(fields, key).variants.push_back(info);

    // Declarations that share a key share their getter and setter; the commit checks each item's own range.
    Field field{kind, key, (property.label() + ' ' + axis).trimmed(), {info}};
    field.read = [&property, coordinate](const FieldSource& source, ItemRef ref) {
        return coordinateOf(effectiveValue(*referredItem<Item>(source.design, ref), property), coordinate);
    };
    field.write = [&property, coordinate](Draft& draft, ItemRef ref, const Value& value, When) {
        changeReferredItem<Item>(draft, ref, [&](Item& item) {
            property.set(item, coordinate ? withCoordinate(effectiveValue(item, property), coordinate, value) : value);
        });
    };
    if (property.optional && kind == ItemKind::Body) {
        field.isAutomatic = [&property](const Scene& scene, ItemRef ref) {
            return property.get(*referredItem<Item>(scene, ref)) == Value();
        };
    }
    fields.push_back(std::move(field));
}

template <class Item>
void addPropertyFields(std::vector<Field>& fields, ItemKind kind) {
    for (const Property<Item>& property : propertiesOf<Item>()) {
        if (property.kind == Kind::Vector) {
            addPropertyField(fields, kind, property, &Vec2::x);
            addPropertyField(fields, kind, property, &Vec2::y);
        } else {
            addPropertyField(fields, kind, property, nullptr);
        }
    }
}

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

Value readingOfQuantity(const FieldSource& source, Probe::Subject subject, ItemRef ref, const QString& key) {
    const Probe probe{subject, ref.id, key};
    if (source.when == When::Now)
        return float(measure(probe, source.now));
    if (subject != Probe::Subject::Body)
        return {};
    Scene alone{.world = source.design.world};
    alone.bodies.put(*source.design.bodies.find(ref.body()));
    return float(measure(probe, WorldState::of(alone)));
}

void addReadingFields(std::vector<Field>& fields, ItemKind kind, Probe::Subject subject) {
    for (const Quantity& quantity : quantitiesOf(subject)) {
        if (!quantity.derived)
            continue;
        const PropertyInfo info{.unit = quantity.unit, .types = quantity.types};
        if (const auto twin = std::ranges::find(fields, quantity.label, &Field::label); twin != fields.end()) {
            if (!twin->write)
                twin->variants.push_back(info);
            continue;
        }
        fields.push_back({kind,
                          quantity.key,
                          quantity.label,
                          {info},
                          true,
                          [subject, &quantity](const FieldSource& source, ItemRef ref) {
                              return readingOfQuantity(source, subject, ref, quantity.key);
                          }});
    }
}

Field identityField(ItemKind owner, const QString& label, Kind kind) {
    return {owner, "id",
            label, {{.maximum = kMaxId, .kind = kind}},
            false, [](const FieldSource&, ItemRef ref) { return Value(std::int64_t(ref.id)); }};
}

std::vector<Field> worldFieldList() {
    std::vector<Field> fields;
    addPropertyFields<World>(fields, ItemKind::World);
    return fields;
}

std::vector<Field> bodyFieldList() {
    std::vector<Field> fields{identityField(ItemKind::Body, QObject::tr("Id"), Kind::Integer)};
    addPropertyFields<Body>(fields, ItemKind::Body);
    makeMotionField(fieldWithKey(fields, "position.x"), &PartialMotion::x);
    makeMotionField(fieldWithKey(fields, "position.y"), &PartialMotion::y);
    makeMotionField(fieldWithKey(fields, "angle"), &PartialMotion::angle);
    makeMotionField(fieldWithKey(fields, "linearVelocity.x"), &PartialMotion::velocityX);
    makeMotionField(fieldWithKey(fields, "linearVelocity.y"), &PartialMotion::velocityY);
    makeMotionField(fieldWithKey(fields, "angularVelocity"), &PartialMotion::angularVelocity);
    makeMotionField(fieldWithKey(fields, "awake"), &PartialMotion::awake);
    addReadingFields(fields, ItemKind::Body, Probe::Subject::Body);

    const auto limitTo = [&](std::initializer_list<const char*> keys, std::uint32_t types) {
        for (const char* key : keys)
            fieldWithKey(fields, key).variants.front().types = types;
    };
    limitTo({"mass", "massCenter.x", "massCenter.y", "inertia", "linearDamping", "angularDamping", "gravityScale"},
            1U << int(BodyType::Dynamic));
    limitTo(
        {"linearVelocity.x", "linearVelocity.y", "angularVelocity", "awake", "bullet", "fixedRotation", "allowSleep"},
        ~(1U << int(BodyType::Static)));
    return fields;
}

std::vector<Field> shapeFieldList() {
    std::vector<Field> fields{identityField(ItemKind::Shape, QObject::tr("Body"), Kind::BodyRef)};
    addPropertyFields<Shape>(fields, ItemKind::Shape);
    fieldWithKey(fields, "type").write = nullptr;

    // Tells a pasted row which of a body's shapes it is.
    fields.insert(fields.begin() + 1,
                  {ItemKind::Shape,
                   "number",
                   QObject::tr("Shape"),
                   {{.kind = Kind::Integer}},
                   false,
                   [](const FieldSource&, ItemRef ref) { return Value(std::int64_t(ref.index) + 1); }});

    Field& points = fieldWithKey(fields, "points");
    points.variants.front().kind = Kind::Integer;
    points.variants.front().unit = Unit::None;
    points.write = nullptr;
    points.read = [](const FieldSource& source, ItemRef ref) {
        return Value(std::int64_t(referredItem<Shape>(source.design, ref)->points.size()));
    };
    return fields;
}

/// Whoever types one of these values means it to act.
void switchOnWith(std::vector<Field>& fields, std::initializer_list<const char*> keys,
                  void (*switchOn)(Draft&, JointId)) {
    for (const char* key : keys) {
        Field& field = fieldWithKey(fields, key);
        field.write = [switchOn, write = field.write](Draft& draft, ItemRef ref, const Value& value, When when) {
            if (value != Value(QString()))
                switchOn(draft, ref.joint());
            write(draft, ref, value, when);
        };
    }
}

std::vector<Field> jointFieldList() {
    std::vector<Field> fields{identityField(ItemKind::Joint, QObject::tr("Id"), Kind::Integer)};
    addPropertyFields<Joint>(fields, ItemKind::Joint);
    addReadingFields(fields, ItemKind::Joint, Probe::Subject::Joint);
    fieldWithKey(fields, "type").write = nullptr;

    Field broken{ItemKind::Joint, "broken", QObject::tr("Broken"), {{.kind = Kind::Flag}}, true};
    broken.isPresent = [](const Scene& scene, ItemRef ref) {
        return scene.joints.find(ref.joint())->breakForce.has_value();
    };
    broken.read = [](const FieldSource& source, ItemRef ref) {
        const JointReading* reading = source.now.readingOf(ref.joint());
        return Value(reading && reading->broken);
    };
    fields.push_back(std::move(broken));

    switchOnWith(fields, {"lowerLimit", "upperLimit", "minLength", "maxLength"},
                 [](Draft& draft, JointId id) { draft.change(id, [](Joint& joint) { joint.enableLimit = true; }); });
    switchOnWith(fields, {"motorSpeed", "forwardKey", "reverseKey"}, switchMotorOn);

    Field& length = fieldWithKey(fields, "length");
    length.write = [writeLength = length.write](Draft& draft, ItemRef ref, const Value& value, When when) {
        writeLength(draft, ref, value, when);
        fitBobToLength(draft, ref.joint());
    };
    return fields;
}

bool jointIsPendulum(const Scene& scene, ItemRef ref) {
    return Pendulum::of(scene, ref.joint()).has_value();
}

Field swingAngleField() {
    const PropertyInfo info{
        .unit = Unit::Radian,
        .minimum = -kPi,
        .maximum = kPi,
        .untranslatedHelp = QT_TRANSLATE_NOOP("Property", "From straight down. Typing it lets the body go from there")};
    Field field{ItemKind::Joint, "swingAngle", QObject::tr("Swing angle"), {info}, true};
    field.isPresent = jointIsPendulum;
    field.read = [](const FieldSource& source, ItemRef ref) {
        const auto pendulum = Pendulum::of(source.design, ref.joint());
        return pendulum ? Value(pendulum->swingAngle(source.motionOf(*source.design.bodies.find(pendulum->bob))))
                        : Value();
    };
    field.write = [](Draft& draft, ItemRef ref, const Value& value, When) {
        releaseBobAt(draft, ref.joint(), std::get<float>(value));
    };
    return field;
}

Field hangingMassField() {
    const Field* mass = findField(ItemKind::Body, "mass");
    const auto bobOf = [](const Scene& scene, ItemRef ref) {
        return ItemRef{number(Pendulum::of(scene, ref.joint()).value_or(Pendulum()).bob)};
    };
    Field field{ItemKind::Joint, "hangingMass", QObject::tr("Hanging mass"), mass->variants};
    field.variants.front().types = ~0U;
    field.isPresent = jointIsPendulum;
    field.isAutomatic = [=](const Scene& scene, ItemRef ref) { return mass->isAutomatic(scene, bobOf(scene, ref)); };
    field.read = [=](const FieldSource& source, ItemRef ref) { return mass->read(source, bobOf(source.design, ref)); };
    field.write = [=](Draft& draft, ItemRef ref, const Value& value, When when) {
        mass->write(draft, bobOf(draft.scene, ref), value, when);
    };
    return field;
}

Field captionField(const QString& key, const QString& label, QString View::* text) {
    Field field{ItemKind::World, key, label, {{.kind = Kind::Text}}};
    field.read = [text](const FieldSource& source, ItemRef) { return Value(source.design.view.*text); };
    field.write = [text](Draft& draft, ItemRef, const Value& value, When) {
        draft.scene.view.*text = std::get<QString>(value);
    };
    return field;
}

} // namespace

const std::vector<Field>& fieldsOf(ItemKind kind) {
    static const std::array lists{worldFieldList(), bodyFieldList(), shapeFieldList(), jointFieldList()};
    return lists[std::size_t(kind)];
}

const std::vector<Field>& pendulumFields() {
    static const std::vector<Field> fields{swingAngleField(), hangingMassField()};
    return fields;
}

const std::vector<Field>& captionFields() {
    static const std::vector<Field> fields{captionField("title", QObject::tr("Title"), &View::title),
                                           captionField("description", QObject::tr("Description"), &View::description)};
    return fields;
}

const Field* findField(ItemKind kind, const QString& key) {
    const std::vector<Field>& fields = fieldsOf(kind);
    const auto found = std::ranges::find(fields, key, &Field::key);
    return found == fields.end() ? nullptr : &*found;
}

} // namespace topple
