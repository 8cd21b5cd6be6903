#include "model/scene/quantities.h"

#include "model/scene/properties.h"

#include <QObject>

#include <array>

namespace topple {
namespace {

constexpr double kNotMeasured = std::numeric_limits<double>::quiet_NaN();

/// Of a body that takes part in the simulation.
MassData activeMass(const WorldState& state, Slot slot) {
    const Body* body = state.scene.bodies.atSlot(slot);
    return body && body->enabled ? (*state.masses)[slot] : MassData{};
}

double kineticEnergy(const WorldState& state, Slot slot) {
    const MassData mass = activeMass(state, slot);
    const Motion& motion = state.motions[slot];
    return (double(mass.mass) * dot(motion.linearVelocity, motion.linearVelocity) +
            double(mass.inertia) * motion.angularVelocity * motion.angularVelocity) /
           2;
}

/// Zero at the world's origin.
double potentialEnergy(const WorldState& state, Slot slot) {
    const MassData mass = activeMass(state, slot);
    if (mass.mass == 0)
        return 0;
    const Vec2 center = state.motions[slot].transform().toWorld(mass.center);
    return -double(mass.mass) * state.scene.bodies.atSlot(slot)->gravityScale * dot(state.scene.world.gravity, center);
}

template <class Measure>
double sumOverBodies(const WorldState& state, const Measure& measureOne) {
    double sum = 0;
    for (Slot slot = 0; slot < state.motions.size(); ++slot)
        sum += measureOne(state, slot);
    return sum;
}

double worldPotentialEnergy(const WorldState& state, Slot) {
    double sum = sumOverBodies(state, potentialEnergy);
    for (const JointReading& reading : state.joints)
        sum += reading.energy;
    return sum;
}

template <float Vec2::* Axis>
double momentum(const WorldState& state, Slot slot) {
    return double(activeMass(state, slot).mass) * (state.motions[slot].linearVelocity.*Axis);
}

/// itemAt(state, slot) gives a pointer to the item, or null.
template <class Item, class ItemAt>
void addPropertyQuantities(std::vector<Quantity>& all, const QString& prefix, ItemAt itemAt) {
    for (const Property<Item>& property : propertiesOf<Item>()) {
        const auto add = [&](const QString& key, const QString& label, float Vec2::* axis) {
            if (!std::is_same_v<Item, Joint> && std::ranges::count(all, key, &Quantity::key) > 0)
                return;
            const auto read = [&property, itemAt, axis](const WorldState& state, Slot slot) {
                const Item* item = itemAt(state, slot);
                const Value value = item && property.appliesTo(*item) ? property.get(*item) : Value();
                if (const auto* vector = std::get_if<Vec2>(&value))
                    return double(vector->*axis);
                const auto* scalar = std::get_if<float>(&value);
                return scalar ? double(*scalar) : kNotMeasured;
            };
            all.push_back({key, label, property.unit, false, std::is_same_v<Item, Joint> ? property.types : ~0U, read});
        };
        const QString key = prefix + property.name();
        const QString label =
            prefix.isEmpty() ? property.label() : QObject::tr("Shape %1").arg(property.label().toLower());
        if (property.kind == Kind::Number) {
            add(key, label, &Vec2::x);
        } else if (property.kind == Kind::Vector) {
            add(key + ".x", label + " x", &Vec2::x);
            add(key + ".y", label + " y", &Vec2::y);
        }
    }
}

Quantity derivedQuantity(const char* key, const QString& label, Unit unit, decltype(Quantity::measure) read,
                         std::initializer_list<JointType> types = {}) {
    std::uint32_t bits = types.size() == 0 ? ~0U : 0;
    for (const JointType type : types)
        bits |= 1U << int(type);
    return {key, label, unit, true, bits, std::move(read)};
}

std::vector<Quantity> worldQuantities() {
    const auto total = [](auto one) {
        return [one](const WorldState& state, Slot) { return sumOverBodies(state, one); };
    };
    std::vector<Quantity> all{
        derivedQuantity("kineticEnergy", QObject::tr("Kinetic energy"), Unit::Joule, total(kineticEnergy)),
        derivedQuantity("potentialEnergy", QObject::tr("Potential energy"), Unit::Joule, worldPotentialEnergy),
        derivedQuantity("totalEnergy", QObject::tr("Total energy"), Unit::Joule,
                        [](const WorldState& state, Slot) {
                            return sumOverBodies(state, kineticEnergy) + worldPotentialEnergy(state, 0);
                        }),
        derivedQuantity("momentum.x", QObject::tr("Momentum x"), Unit::KilogramMetrePerSecond,
                        total(momentum<&Vec2::x>)),
        derivedQuantity("momentum.y", QObject::tr("Momentum y"), Unit::KilogramMetrePerSecond,
                        total(momentum<&Vec2::y>)),
    };
    addPropertyQuantities<World>(all, {}, [](const WorldState& state, Slot) { return &state.scene.world; });
    return all;
}

std::vector<Quantity> bodyQuantities() {
    std::vector<Quantity> all{
        derivedQuantity("speed", QObject::tr("Speed"), Unit::MetrePerSecond,
                        [](const WorldState& state, Slot slot) { return length(state.motions[slot].linearVelocity); }),
        derivedQuantity("mass", QObject::tr("Mass"), Unit::Kilogram,
                        [](const WorldState& state, Slot slot) { return (*state.masses)[slot].mass; }),
        derivedQuantity("inertia", QObject::tr("Inertia"), Unit::KilogramSquareMetre,
                        [](const WorldState& state, Slot slot) { return (*state.masses)[slot].inertia; }),
        derivedQuantity("kineticEnergy", QObject::tr("Kinetic energy"), Unit::Joule, kineticEnergy),
        derivedQuantity("potentialEnergy", QObject::tr("Potential energy"), Unit::Joule, potentialEnergy),
        derivedQuantity("totalEnergy", QObject::tr("Total energy"), Unit::Joule,
                        [](const WorldState& state, Slot slot) {
                            return kineticEnergy(state, slot) + potentialEnergy(state, slot);
                        }),
        derivedQuantity("momentum.x", QObject::tr("Momentum x"), Unit::KilogramMetrePerSecond, momentum<&Vec2::x>),
        derivedQuantity("momentum.y", QObject::tr("Momentum y"), Unit::KilogramMetrePerSecond, momentum<&Vec2::y>),
    };
    addPropertyQuantities<Motion>(all, {}, [](const WorldState& state, Slot slot) { return &state.motions[slot]; });
    addPropertyQuantities<Body>(all, {},
                                [](const WorldState& state, Slot slot) { return state.scene.bodies.atSlot(slot); });
    addPropertyQuantities<Shape>(all, "shape.", [](const WorldState& state, Slot slot) {
        const auto& shapes = state.scene.bodies.atSlot(slot)->shapes;
        return shapes.empty() ? nullptr : shapes.data();
    });
    return all;
}

std::vector<Quantity> jointQuantities() {
    using enum JointType;
    const auto field = [](float JointReading::* member) {
        return [member](const WorldState& state, Slot slot) { return state.joints[slot].*member; };
    };
    std::vector<Quantity> all{
        derivedQuantity("force", QObject::tr("Reaction force"), Unit::Newton,
                        [](const WorldState& state, Slot slot) { return length(state.joints[slot].force); }),
        derivedQuantity("torque", QObject::tr("Reaction torque"), Unit::NewtonMetre, field(&JointReading::torque)),
        derivedQuantity("position", QObject::tr("Joint angle"), Unit::Radian, field(&JointReading::position),
                        {Revolute}),
        derivedQuantity("position", QObject::tr("Travel"), Unit::Metre, field(&JointReading::position),
                        {Prismatic, Wheel}),
        derivedQuantity("position", QObject::tr("Present length"), Unit::Metre, field(&JointReading::position),
                        {Distance}),
        derivedQuantity("speed", QObject::tr("Joint speed"), Unit::RadianPerSecond, field(&JointReading::speed),
                        {Revolute, Wheel}),
        derivedQuantity("speed", QObject::tr("Joint speed"), Unit::MetrePerSecond, field(&JointReading::speed),
                        {Prismatic, Distance}),
        derivedQuantity("energy", QObject::tr("Spring energy"), Unit::Joule, field(&JointReading::energy),
                        {Distance, Wheel}),
    };
    addPropertyQuantities<Joint>(all, {},
                                 [](const WorldState& state, Slot slot) { return state.scene.joints.atSlot(slot); });
    return all;
}

std::optional<Slot> subjectSlot(const Probe& probe, const Scene& scene) {
    switch (probe.subject) {
    case Probe::Subject::Body: return scene.bodies.slotOf(BodyId{probe.id});
    case Probe::Subject::Joint: return scene.joints.slotOf(JointId{probe.id});
    case Probe::Subject::World: break;
    }
    return 0;
}

} // namespace

std::span<const Quantity> quantitiesOf(Probe::Subject subject) {
    static const std::array tables{worldQuantities(), bodyQuantities(), jointQuantities()};
    return tables[std::size_t(subject)];
}

const Quantity* findQuantity(const Probe& probe, const Scene& scene) {
    const auto slot = subjectSlot(probe, scene);
    if (!slot)
        return nullptr;
    const std::uint32_t type =
        probe.subject == Probe::Subject::Joint ? 1U << int(scene.joints.atSlot(*slot)->type) : 1U;
    for (const Quantity& quantity : quantitiesOf(probe.subject)) {
        if (quantity.key == probe.key && (quantity.types & type))
            return &quantity;
    }
    return nullptr;
}

double measure(const Probe& probe, const WorldState& state) {
    const Quantity* quantity = findQuantity(probe, state.scene);
    return quantity ? quantity->measure(state, *subjectSlot(probe, state.scene)) : kNotMeasured;
}

QString describe(const Probe& probe, const Scene& scene) {
    const Quantity* quantity = findQuantity(probe, scene);
    if (!quantity)
        return probe.key;
    const auto of = [&](const auto* item) {
        return QObject::tr("%1 of %2").arg(quantity->label, item->name.isEmpty() ? describe(*item) : item->name);
    };
    switch (probe.subject) {
    case Probe::Subject::Body: return of(scene.bodies.find(BodyId{probe.id}));
    case Probe::Subject::Joint: return of(scene.joints.find(JointId{probe.id}));
    case Probe::Subject::World: break;
    }
    return quantity->label;
}

} // namespace topple
