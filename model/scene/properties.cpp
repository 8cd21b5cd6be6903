#include "model/scene/properties.h"

#include <QtGlobal>

#include <array>

namespace topple {
namespace {

using namespace std::string_view_literals;

constexpr std::array kBodyTypes{"static"sv, "kinematic"sv, "dynamic"sv};
constexpr std::array kShapeTypes{"circle"sv, "box"sv, "capsule"sv, "polygon"sv, "chain"sv};
constexpr std::array kChainSides{"both"sv, "left"sv, "right"sv};
constexpr std::array kJointTypes{"revolute"sv, "prismatic"sv, "distance"sv, "weld"sv, "wheel"sv,
                                 "pulley"sv,   "gear"sv,      "friction"sv, "motor"sv};

constexpr double kFar = kWorldLimit;
constexpr double kMinSize = 0.002;
constexpr double kMaxSize = 20'000;
constexpr double kMaxForce = 1e12;

template <class Field>
constexpr bool kIsOptional = false;
template <class Field>
constexpr bool kIsOptional<std::optional<Field>> = true;

template <class Field>
constexpr bool kIsWhole = (std::is_integral_v<Field> || std::is_enum_v<Field>) && !std::is_same_v<Field, bool>;

template <class Field>
Value toValue(const Field& field) {
    if constexpr (kIsOptional<Field>)
        return field ? toValue(*field) : Value();
    else if constexpr (std::is_same_v<Field, BodyId>)
        return field == kWorld ? Value() : Value(std::int64_t(field));
    else if constexpr (kIsWhole<Field>)
        return std::int64_t(field);
    else
        return field;
}

template <class Field>
Field fromValue(const Value& value) {
    if constexpr (kIsOptional<Field>)
        return value.index() == 0 ? Field() : fromValue<typename Field::value_type>(value);
    else if constexpr (std::is_same_v<Field, BodyId>)
        return value.index() == 0 ? kWorld : BodyId(std::get<std::int64_t>(value));
    else if constexpr (kIsWhole<Field>)
        return Field(std::get<std::int64_t>(value));
    else
        return std::get<Field>(value);
}

template <class Field>
constexpr Kind kindOf() {
    if constexpr (kIsOptional<Field>) {
        return kindOf<typename Field::value_type>();
    } else {
        return std::is_same_v<Field, bool>            ? Kind::Flag
               : std::is_same_v<Field, float>         ? Kind::Number
               : std::is_same_v<Field, Vec2>          ? Kind::Vector
               : std::is_same_v<Field, QString>       ? Kind::Text
               : std::is_same_v<Field, Color>         ? Kind::Colour
               : std::is_same_v<Field, Points>        ? Kind::Outline
               : std::is_same_v<Field, BodyId>        ? Kind::BodyRef
               : std::is_same_v<Field, JointId>       ? Kind::JointRef
               : std::is_same_v<Field, std::uint32_t> ? Kind::Bits
               : std::is_enum_v<Field>                ? Kind::Choice
                                                      : Kind::Integer;
    }
}

/// A row of a table, with one word for each thing that sets it apart.
template <class Item>
struct Row : Property<Item> {
    Row& range(double low, double high, Unit in = Unit::None) {
        this->minimum = low;
        this->maximum = high;
        this->unit = in;
        return *this;
    }
    Row& within(double size, Unit in = Unit::None) { return range(-size, size, in); }
    Row& oneOf(std::span<const std::string_view> names) {
        this->choices = names;
        return range(0, double(names.size() - 1));
    }
    template <class... Types>
    Row& only(Types... kinds) {
        return with(this->types, ((1U << int(kinds)) | ...));
    }
    template <class... Types>
    Row& except(Types... kinds) {
        return with(this->types, ~((1U << int(kinds)) | ...));
    }
    Row& notBelow(double size) { return with(this->smallest, size); }
    Row& notZero() { return with(this->nonZero, true); }
    Row& needed() { return with(this->required, true); }
    Row& filter() { return with(this->group, "filter"sv); }
    Row& keyName() { return with(this->kind, Kind::Key); }
    Row& cosmetic() { return with(this->effect, Effect::None); }
    Row& motion() { return with(this->effect, Effect::Motion); }
    Row& rebuilds() { return with(this->effect, Effect::Rebuild); }
    Row& tip(const char* text) { return with(this->untranslatedHelp, text); }

private:
    template <class Field>
    Row& with(Field& field, Field value) {
        field = value;
        return *this;
    }
};

template <class Item, class Field>
Item ownerOf(Field Item::*);

/// Path leads from the item to the field, through nested structs.
template <auto First, auto... Path>
auto row(std::string_view key, const char* label) {
    using Item = decltype(ownerOf(First));
    using Field = std::remove_cvref_t<decltype(((std::declval<Item&>().*First).*....*Path))>;
    Row<Item> result;
    result.key = key;
    result.untranslatedLabel = label;
    result.kind = kindOf<Field>();
    result.optional = kIsOptional<Field> || result.kind == Kind::BodyRef;
    if (result.kind == Kind::BodyRef || result.kind == Kind::JointRef)
        result.range(0, kMaxId);
    result.get = [](const Item& item) { return toValue(((item.*First).*....*Path)); };
    result.set = [](Item& item, const Value& value) { ((item.*First).*....*Path) = fromValue<Field>(value); };
    return result;
}

template <class Item, auto... Path>
std::vector<Property<Item>> motionRows() {
    return {
        row<Path..., &Motion::position>("position", QT_TRANSLATE_NOOP("Property", "Position"))
            .within(kFar, Unit::Metre)
            .motion(),
        row<Path..., &Motion::angle>("angle", QT_TRANSLATE_NOOP("Property", "Angle"))
            .within(kFar, Unit::Radian)
            .motion(),
        row<Path..., &Motion::linearVelocity>("linearVelocity", QT_TRANSLATE_NOOP("Property", "Velocity"))
            .within(kFar, Unit::MetrePerSecond)
            .motion(),
        row<Path..., &Motion::angularVelocity>("angularVelocity", QT_TRANSLATE_NOOP("Property", "Spin"))
            .within(kFar, Unit::RadianPerSecond)
            .motion(),
        row<Path..., &Motion::awake>("awake", QT_TRANSLATE_NOOP("Property", "Awake")).motion(),
    };
}

std::vector<Property<Body>> bodyRows() {
    std::vector<Property<Body>> rows{
        row<&Body::name>("name", QT_TRANSLATE_NOOP("Property", "Name")).cosmetic(),
        row<&Body::type>("type", QT_TRANSLATE_NOOP("Property", "Type"))
            .oneOf(kBodyTypes)
            .rebuilds()
            .tip(QT_TRANSLATE_NOOP("Property", "Static stays put, kinematic keeps its velocity, dynamic obeys forces")),
        row<&Body::mass>("mass", QT_TRANSLATE_NOOP("Property", "Mass"))
            .range(1e-9, 1e12, Unit::Kilogram)
            .tip(QT_TRANSLATE_NOOP("Property", "Leave it empty to take the mass from the shapes")),
        row<&Body::massCenter>("massCenter", QT_TRANSLATE_NOOP("Property", "Centre of mass"))
            .within(kMaxSize, Unit::Metre),
        row<&Body::inertia>("inertia", QT_TRANSLATE_NOOP("Property", "Inertia"))
            .range(0, 1e20, Unit::KilogramSquareMetre)
            .notBelow(1e-15)
            .tip(QT_TRANSLATE_NOOP("Property", "About the centre of mass. At 0 nothing can turn the body")),
        row<&Body::linearDamping>("linearDamping", QT_TRANSLATE_NOOP("Property", "Linear damping"))
            .range(0, 1e6, Unit::PerSecond),
        row<&Body::angularDamping>("angularDamping", QT_TRANSLATE_NOOP("Property", "Angular damping"))
            .range(0, 1e6, Unit::PerSecond),
        row<&Body::gravityScale>("gravityScale", QT_TRANSLATE_NOOP("Property", "Gravity scale")).within(1000),
        row<&Body::bullet>("bullet", QT_TRANSLATE_NOOP("Property", "Bullet"))
            .tip(QT_TRANSLATE_NOOP("Property", "Keeps a fast body from passing through other moving bodies")),
        row<&Body::fixedRotation>("fixedRotation", QT_TRANSLATE_NOOP("Property", "Fixed rotation")),
        row<&Body::allowSleep>("allowSleep", QT_TRANSLATE_NOOP("Property", "May sleep")),
        row<&Body::enabled>("enabled", QT_TRANSLATE_NOOP("Property", "Enabled")).rebuilds(),
        row<&Body::color>("color", QT_TRANSLATE_NOOP("Property", "Colour")).cosmetic(),
    };
    const auto start = motionRows<Body, &Body::start>();
    rows.insert(rows.begin() + 2, start.begin(), start.end());
    return rows;
}

template <class Type, std::size_t Count>
QString nameIn(const std::array<std::string_view, Count>& names, Type type) {
    const std::string_view name = names[std::size_t(type)];
    return QString::fromLatin1(name.data(), qsizetype(name.size()));
}

} // namespace

template <>
std::span<const Property<World>> propertiesOf() {
    static const std::vector<Property<World>> rows{
        row<&World::gravity>("gravity", QT_TRANSLATE_NOOP("Property", "Gravity"))
            .within(10'000, Unit::MetrePerSecondSquared),
        row<&World::stepsPerSecond>("stepsPerSecond", QT_TRANSLATE_NOOP("Property", "Step rate"))
            .range(10, 1000, Unit::Hertz),
        row<&World::subSteps>("subSteps", QT_TRANSLATE_NOOP("Property", "Sub-steps"))
            .range(1, 256)
            .tip(QT_TRANSLATE_NOOP("Property", "Divides each step, for accuracy")),
        row<&World::velocityIterations>("velocityIterations", QT_TRANSLATE_NOOP("Property", "Velocity iterations"))
            .range(1, 500),
        row<&World::positionIterations>("positionIterations", QT_TRANSLATE_NOOP("Property", "Position iterations"))
            .range(1, 500),
        row<&World::continuous>("continuous", QT_TRANSLATE_NOOP("Property", "Continuous collision"))
            .tip(QT_TRANSLATE_NOOP("Property", "Keeps fast bodies from passing through static ones")),
        row<&World::warmStarting>("warmStarting", QT_TRANSLATE_NOOP("Property", "Warm starting")),
        row<&World::allowSleep>("allowSleep", QT_TRANSLATE_NOOP("Property", "Bodies may sleep")),
    };
    return rows;
}

template <>
std::span<const Property<Motion>> propertiesOf() {
    static const auto rows = motionRows<Motion>();
    return rows;
}

template <>
std::span<const Property<Body>> propertiesOf() {
    static const auto rows = bodyRows();
    return rows;
}

template <>
std::span<const Property<Shape>> propertiesOf() {
    using enum ShapeType;
    static const std::vector<Property<Shape>> rows{
        row<&Shape::type>("type", QT_TRANSLATE_NOOP("Property", "Type")).oneOf(kShapeTypes).needed().rebuilds(),
        row<&Shape::name>("name", QT_TRANSLATE_NOOP("Property", "Name")).cosmetic(),
        row<&Shape::radius>("radius", QT_TRANSLATE_NOOP("Property", "Radius"))
            .range(kMinSize, kMaxSize, Unit::Metre)
            .only(Circle, Capsule)
            .needed()
            .rebuilds(),
        row<&Shape::length>("length", QT_TRANSLATE_NOOP("Property", "Length"))
            .range(kMinSize, kMaxSize, Unit::Metre)
            .only(Capsule)
            .needed()
            .rebuilds()
            .tip(QT_TRANSLATE_NOOP("Property", "Between the centres of the round ends")),
        row<&Shape::width>("width", QT_TRANSLATE_NOOP("Property", "Width"))
            .range(kMinSize, kMaxSize, Unit::Metre)
            .only(Box)
            .needed()
            .rebuilds(),
        row<&Shape::height>("height", QT_TRANSLATE_NOOP("Property", "Height"))
            .range(kMinSize, kMaxSize, Unit::Metre)
            .only(Box)
            .needed()
            .rebuilds(),
        row<&Shape::center>("center", QT_TRANSLATE_NOOP("Property", "Centre"))
            .within(kMaxSize, Unit::Metre)
            .only(Circle, Box, Capsule)
            .rebuilds(),
        row<&Shape::angle>("angle", QT_TRANSLATE_NOOP("Property", "Angle"))
            .within(kFar, Unit::Radian)
            .only(Box, Capsule)
            .rebuilds(),
        row<&Shape::points>("points", QT_TRANSLATE_NOOP("Property", "Points"))
            .within(kMaxSize, Unit::Metre)
            .only(Polygon, Chain)
            .needed()
            .rebuilds(),
        row<&Shape::loop>("loop", QT_TRANSLATE_NOOP("Property", "Closed")).only(Chain).rebuilds(),
        row<&Shape::side>("side", QT_TRANSLATE_NOOP("Property", "Solid side"))
            .oneOf(kChainSides)
            .only(Chain)
            .rebuilds()
            .tip(QT_TRANSLATE_NOOP("Property", "Looking along the points. One solid side has no seams to catch on")),
        row<&Shape::density>("density", QT_TRANSLATE_NOOP("Property", "Density"))
            .range(0, 1e7, Unit::KilogramPerSquareMetre)
            .notBelow(1e-6),
        row<&Shape::friction>("friction", QT_TRANSLATE_NOOP("Property", "Friction")).range(0, 1000),
        row<&Shape::restitution>("restitution", QT_TRANSLATE_NOOP("Property", "Restitution"))
            .range(0, 10)
            .tip(QT_TRANSLATE_NOOP("Property", "Bounciness: 0 is dead, 1 keeps all speed")),
        row<&Shape::restitutionThreshold>("restitutionThreshold", QT_TRANSLATE_NOOP("Property", "Bounce threshold"))
            .range(0, 1e4, Unit::MetrePerSecond)
            .tip(QT_TRANSLATE_NOOP("Property", "A slower impact does not bounce")),
        row<&Shape::sensor>("sensor", QT_TRANSLATE_NOOP("Property", "Sensor"))
            .rebuilds()
            .tip(QT_TRANSLATE_NOOP("Property", "Overlaps other shapes without pushing them")),
        row<&Shape::category>("category", QT_TRANSLATE_NOOP("Property", "Layers")).range(0, UINT32_MAX).filter(),
        row<&Shape::mask>("mask", QT_TRANSLATE_NOOP("Property", "Hits layers")).range(0, UINT32_MAX).filter(),
        row<&Shape::group>("group", QT_TRANSLATE_NOOP("Property", "Group"))
            .range(INT32_MIN, INT32_MAX)
            .filter()
            .tip(QT_TRANSLATE_NOOP("Property",
                                   "Shapes of one negative group never collide; of one positive group, always")),
    };
    return rows;
}

template <>
std::span<const Property<Joint>> propertiesOf() {
    using enum JointType;
    static const std::vector<Property<Joint>> rows{
        row<&Joint::name>("name", QT_TRANSLATE_NOOP("Property", "Name")).cosmetic(),
        row<&Joint::type>("type", QT_TRANSLATE_NOOP("Property", "Type")).oneOf(kJointTypes).needed().rebuilds(),
        row<&Joint::bodyA>("bodyA", QT_TRANSLATE_NOOP("Property", "Body A")).except(Gear).rebuilds(),
        row<&Joint::bodyB>("bodyB", QT_TRANSLATE_NOOP("Property", "Body B")).except(Gear).rebuilds(),
        row<&Joint::joint1>("joint1", QT_TRANSLATE_NOOP("Property", "First joint")).only(Gear).needed().rebuilds(),
        row<&Joint::joint2>("joint2", QT_TRANSLATE_NOOP("Property", "Second joint")).only(Gear).needed().rebuilds(),
        row<&Joint::length>("length", QT_TRANSLATE_NOOP("Property", "Length"))
            .range(0, kFar, Unit::Metre)
            .only(Distance),
        row<&Joint::frequency>("frequency", QT_TRANSLATE_NOOP("Property", "Spring frequency"))
            .range(0, 10'000, Unit::Hertz)
            .only(Distance, Weld, Wheel)
            .tip(QT_TRANSLATE_NOOP("Property", "0 is no spring")),
        row<&Joint::dampingRatio>("dampingRatio", QT_TRANSLATE_NOOP("Property", "Damping ratio"))
            .range(0, 1000)
            .only(Distance, Weld, Wheel)
            .tip(QT_TRANSLATE_NOOP("Property", "At 1 the spring settles without swinging")),
        row<&Joint::enableLimit>("enableLimit", QT_TRANSLATE_NOOP("Property", "Limit"))
            .only(Revolute, Prismatic, Wheel, Distance),
        row<&Joint::lowerLimit>("lowerLimit", QT_TRANSLATE_NOOP("Property", "Lower limit"))
            .within(kFar, Unit::Radian)
            .only(Revolute),
        row<&Joint::upperLimit>("upperLimit", QT_TRANSLATE_NOOP("Property", "Upper limit"))
            .within(kFar, Unit::Radian)
            .only(Revolute),
        row<&Joint::lowerLimit>("lowerLimit", QT_TRANSLATE_NOOP("Property", "Lower limit"))
            .within(kFar, Unit::Metre)
            .only(Prismatic, Wheel),
        row<&Joint::upperLimit>("upperLimit", QT_TRANSLATE_NOOP("Property", "Upper limit"))
            .within(kFar, Unit::Metre)
            .only(Prismatic, Wheel),
        row<&Joint::minLength>("minLength", QT_TRANSLATE_NOOP("Property", "Shortest"))
            .range(0, kFar, Unit::Metre)
            .only(Distance),
        row<&Joint::maxLength>("maxLength", QT_TRANSLATE_NOOP("Property", "Longest"))
            .range(0, kFar, Unit::Metre)
            .only(Distance),
        row<&Joint::enableMotor>("enableMotor", QT_TRANSLATE_NOOP("Property", "Motor"))
            .only(Revolute, Prismatic, Wheel),
        row<&Joint::motorSpeed>("motorSpeed", QT_TRANSLATE_NOOP("Property", "Motor speed"))
            .within(kFar, Unit::RadianPerSecond)
            .only(Revolute, Wheel)
            .tip(QT_TRANSLATE_NOOP("Property", "Positive turns counter-clockwise")),
        row<&Joint::motorSpeed>("motorSpeed", QT_TRANSLATE_NOOP("Property", "Motor speed"))
            .within(kFar, Unit::MetrePerSecond)
            .only(Prismatic),
        row<&Joint::maxMotorTorque>("maxMotorTorque", QT_TRANSLATE_NOOP("Property", "Motor torque"))
            .range(0, kMaxForce, Unit::NewtonMetre)
            .only(Revolute, Wheel),
        row<&Joint::maxMotorForce>("maxMotorForce", QT_TRANSLATE_NOOP("Property", "Motor force"))
            .range(0, kMaxForce, Unit::Newton)
            .only(Prismatic),
        row<&Joint::forwardKey>("forwardKey", QT_TRANSLATE_NOOP("Property", "Forward key"))
            .keyName()
            .only(Revolute, Prismatic, Wheel)
            .tip(QT_TRANSLATE_NOOP("Property", "A motor with a key runs only while the key is held")),
        row<&Joint::reverseKey>("reverseKey", QT_TRANSLATE_NOOP("Property", "Reverse key"))
            .keyName()
            .only(Revolute, Prismatic, Wheel),
        row<&Joint::brakeWhenIdle>("brakeWhenIdle", QT_TRANSLATE_NOOP("Property", "Brake when idle"))
            .only(Revolute, Prismatic, Wheel)
            .tip(QT_TRANSLATE_NOOP("Property", "Holds still while neither key is held, in place of coasting")),
        row<&Joint::ratio>("ratio", QT_TRANSLATE_NOOP("Property", "Ratio")).range(0.001, 1000).only(Pulley),
        row<&Joint::ratio>("ratio", QT_TRANSLATE_NOOP("Property", "Ratio"))
            .within(1000)
            .notBelow(0.001)
            .notZero()
            .only(Gear)
            .rebuilds(),
        row<&Joint::lengthA>("lengthA", QT_TRANSLATE_NOOP("Property", "Length A"))
            .range(0, kFar, Unit::Metre)
            .only(Pulley),
        row<&Joint::lengthB>("lengthB", QT_TRANSLATE_NOOP("Property", "Length B"))
            .range(0, kFar, Unit::Metre)
            .only(Pulley),
        row<&Joint::groundAnchorA>("groundAnchorA", QT_TRANSLATE_NOOP("Property", "Pulley A"))
            .within(kFar, Unit::Metre)
            .only(Pulley)
            .needed(),
        row<&Joint::groundAnchorB>("groundAnchorB", QT_TRANSLATE_NOOP("Property", "Pulley B"))
            .within(kFar, Unit::Metre)
            .only(Pulley)
            .needed(),
        row<&Joint::maxForce>("maxForce", QT_TRANSLATE_NOOP("Property", "Greatest force"))
            .range(0, kMaxForce, Unit::Newton)
            .only(Friction, Motor),
        row<&Joint::maxTorque>("maxTorque", QT_TRANSLATE_NOOP("Property", "Greatest torque"))
            .range(0, kMaxForce, Unit::NewtonMetre)
            .only(Friction, Motor),
        row<&Joint::linearOffset>("linearOffset", QT_TRANSLATE_NOOP("Property", "Target position"))
            .within(kFar, Unit::Metre)
            .only(Motor),
        row<&Joint::angularOffset>("angularOffset", QT_TRANSLATE_NOOP("Property", "Target angle"))
            .within(kFar, Unit::Radian)
            .only(Motor),
        row<&Joint::correctionFactor>("correctionFactor", QT_TRANSLATE_NOOP("Property", "Correction"))
            .range(0, 1)
            .only(Motor),
        row<&Joint::anchorA>("anchorA", QT_TRANSLATE_NOOP("Property", "Anchor A"))
            .within(kFar, Unit::Metre)
            .except(Gear, Motor)
            .rebuilds(),
        row<&Joint::anchorB>("anchorB", QT_TRANSLATE_NOOP("Property", "Anchor B"))
            .within(kFar, Unit::Metre)
            .except(Gear, Motor)
            .rebuilds(),
        row<&Joint::axis>("axis", QT_TRANSLATE_NOOP("Property", "Axis"))
            .within(kFar)
            .notZero()
            .only(Prismatic, Wheel)
            .rebuilds(),
        row<&Joint::referenceAngle>("referenceAngle", QT_TRANSLATE_NOOP("Property", "Rest angle"))
            .within(kFar, Unit::Radian)
            .only(Revolute, Prismatic, Weld)
            .rebuilds(),
        row<&Joint::breakForce>("breakForce", QT_TRANSLATE_NOOP("Property", "Breaks at"))
            .range(0, kMaxForce, Unit::Newton)
            .tip(QT_TRANSLATE_NOOP("Property", "Leave it empty for a joint that never breaks")),
        row<&Joint::collideConnected>("collideConnected", QT_TRANSLATE_NOOP("Property", "Bodies collide")).rebuilds(),
    };
    return rows;
}

QString nameOf(BodyType type) {
    return nameIn(kBodyTypes, type);
}
QString nameOf(ShapeType type) {
    return nameIn(kShapeTypes, type);
}
QString nameOf(JointType type) {
    return nameIn(kJointTypes, type);
}

} // namespace topple
