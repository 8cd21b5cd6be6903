#pragma once

#include "model/scene/scene.h"

#include <span>

// How bodies and joints hang together.

namespace topple {

/// Removes the bodies and joints, the joints of those bodies, the gears of those joints, and what the view says of any.
void removeWithDependents(Scene& scene, std::span<const BodyId> bodies, std::span<const JointId> joints);

/// A scene of only these bodies, with the joints among them and to the world. Ids, world and layers are kept.
Scene excerpt(const Scene& scene, std::span<const BodyId> bodies);

/// The moving bodies among the seeds, and all moving bodies joined to them, in no special order.
std::vector<BodyId> assemblyOf(const Scene& scene, std::span<const BodyId> seeds);

/// Whether the joint would be torn if one of its bodies gained a whole turn.
bool countsWholeTurns(const Joint& joint);

/// Why a gear cannot act at present, or an empty string. Such a gear is kept and left out of the simulation.
QString whyGearIsIdle(const Scene& scene, const Joint& gear);

} // namespace topple
