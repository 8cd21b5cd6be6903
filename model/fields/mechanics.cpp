#include "model/fields/own_fields.h"

namespace topple {
namespace {

/// The mass of a body, or none unless it takes part in the simulation.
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

/// Gravity's is zero at the world's origin, and an attractor's far from it.
double potentialEnergy(const WorldState& state, Slot slot) {
    const MassData mass = activeMass(state, slot);
    if (mass.mass == 0)
        return 0;
    const Vec2 center = state.scene.world.transformOf(state.motions[slot].pose()).toWorld(mass.center);
    const Body& body = *state.scene.bodies.atSlot(slot);
    double pulls = 0;
    for (const Force& force : ofKind<Force>(state.scene)) {
        if (force.type == ForceType::Attractor && force.enabled && force.body != body.id)
            pulls +=
                force.strength / std::max(distance(center, state.transformOf(force.body).toWorld(force.anchor)), 1e-3F);
    }
    const double ofGravity = -double(mass.mass) * body.gravityScale * dot(state.scene.world.gravity, center);
    return pulls == 0 ? ofGravity : ofGravity - mass.mass * pulls;
}

double totalEnergy(const WorldState& state, Slot slot) {
    return kineticEnergy(state, slot) + potentialEnergy(state, slot);
}

template <float Vec2::* Axis>
double momentum(const WorldState& state, Slot slot) {
    return double(activeMass(state, slot).mass) * (state.motions[slot].linearVelocity.*Axis);
}

double angularMomentum(const WorldState& state, Slot slot) {
    const MassData mass = activeMass(state, slot);
    const Motion& motion = state.motions[slot];
    return double(mass.inertia) * motion.angularVelocity +
           double(mass.mass) *
               cross(state.scene.world.transformOf(motion.pose()).toWorld(mass.center), motion.linearVelocity);
}

} // namespace

std::span<const Additive> additiveQuantities() {
    static const std::vector<Additive> all{
        {"kineticEnergy", "Kinetic energy", Unit::Joule, kineticEnergy},
        {"potentialEnergy", "Potential energy", Unit::Joule, potentialEnergy, true},
        {"totalEnergy", "Total energy", Unit::Joule, totalEnergy, true},
        {"momentum.x", "Momentum x", Unit::KilogramMetrePerSecond, momentum<&Vec2::x>},
        {"momentum.y", "Momentum y", Unit::KilogramMetrePerSecond, momentum<&Vec2::y>},
        {"angularMomentum", "Angular momentum", Unit::KilogramSquareMetrePerSecond, angularMomentum},
    };
    return all;
}

} // namespace topple
