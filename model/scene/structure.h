#pragma once

#include "model/scene/scene.h"

#include <span>
#include <unordered_map>

namespace topple {

// How items hang together.

/// Removes the items, all that refers to them or to what goes with them, and what the view says of any.
void removeWithDependents(Scene& scene, const ItemRefs& items, const Table<Body>& templates = {});

/// Removes what refers to items that are not there. An emitter stays if its template is among the `templates`, as a
/// run copies that from its design.
void removeDangling(Scene& scene, const Table<Body>& templates = {});

/// A scene of only these bodies, with what refers to them alone, and those of the given items that refer to nothing.
/// Ids, world and layers are kept.
Scene excerpt(const Scene& scene, const ItemRefs& items);

/// The first few joints of the body, in the scene's order.
std::vector<JointId> jointsOf(BodyId body, const Scene& scene, std::size_t most);

/// For each body, the bodies that are joined to it.
using Neighbours = std::unordered_multimap<BodyId, BodyId>;
Neighbours neighboursOf(const Scene& scene);

/// The moving bodies among the seeds, and all moving bodies joined to them, in no special order.
std::vector<BodyId> assemblyOf(const Scene& scene, std::span<const BodyId> seeds, const Neighbours& neighbours);
inline std::vector<BodyId> assemblyOf(const Scene& scene, std::span<const BodyId> seeds) {
    return assemblyOf(scene, seeds, neighboursOf(scene));
}

/// Whether the joint would be torn if one of its bodies gained a whole turn.
bool countsWholeTurns(const Joint& joint);

/// Why a gear cannot act at present, or an empty string. Such a gear is kept and left out of the simulation.
std::string whyGearIsIdle(const Scene& scene, const Joint& gear);

} // namespace topple
