#pragma once

#include "model/scene/state/world_state.h"
#include "model/scene/validation.h"

namespace topple {

/// Something that can be simulated, but probably not as its maker expects.
struct Warning {
    Problem problem;
    std::vector<BodyId> bodies; ///< Where to look.
    bool autoMends = false;     ///< It goes with plain accuracy.
};

/// One warning for each kind of fault, naming its first place and counting the others. Reads the whole scene.
std::vector<Warning> warningsOf(const Scene& scene);

/// Box2D moves a body at most 2 m, and turns it at most a quarter turn, in one of its steps.
inline float speedCap(const World& world) {
    return 2.0F * float(world.stepsPerSecond * world.subSteps.value_or(1));
}
inline float spinCap(const World& world) {
    return kPi / 2 * float(world.stepsPerSecond * world.subSteps.value_or(1));
}
std::string speedCapCause(const World& world);
bool startsPastSpeedCap(const Body& body, const World& world);
/// The body must be in the scene.
Warning warningOf(const Fault& fault, const Scene& scene);

/// Where plain accuracy is likely to part from the textbook, and auto does not. What any game level has, such as a
/// tiled floor with nothing sliding on it, is left out.
std::vector<Warning> plainFaultsOf(const Scene& scene);

} // namespace topple
