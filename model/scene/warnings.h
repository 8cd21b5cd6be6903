#pragma once

#include "model/scene/validation.h"

namespace topple {

/// Something that can be simulated, but probably not as its maker expects.
struct Warning {
    Problem problem;
    std::vector<BodyId> bodies; ///< Where to look.
};

/// One warning for each kind of fault, naming its first place and counting the others. Reads the whole scene.
std::vector<Warning> warningsOf(const Scene& scene);

/// The engine moves a body at most 2 m, and turns it at most a quarter turn, in one of its steps.
inline float speedCap(const World& world) {
    return 2.0F * float(world.stepsPerSecond * world.subSteps);
}
inline float spinCap(const World& world) {
    return kPi / 2 * float(world.stepsPerSecond * world.subSteps);
}
bool startsPastSpeedCap(const Body& body, const World& world);
Warning speedCapWarning(const Body& body, const World& world);

} // namespace topple
