#pragma once

#include "model/edit/draft.h"
#include "model/edit/selected.h"

namespace topple {

// A prefab is its linked copies: each has the same parts, and any of them can stand for the rest.

/// The items of one copy, by part.
using PrefabParts = std::map<int, ItemRef>;
/// The copies of one prefab, by number.
using PrefabCopies = std::map<int, PrefabParts>;
/// The scene's prefabs, by name.
std::map<std::string, PrefabCopies> prefabsOf(const Scene& scene);

/// The copy that stands best for the prefab: one with all the parts, and the fewest overrides. There must be one.
const PrefabParts& plainestOf(const PrefabCopies& copies, const Scene& scene);

/// The first of its bodies; null if it has none.
const Body* anchorOf(const Scene& scene, const PrefabParts& parts);
/// Where the copy's pivot is at the start. It must have a body.
Pose frameOf(const Scene& scene, const PrefabParts& parts);

/// Links the items, with the joints among them and what rides on them, as the first copy of a prefab.
void makePrefab(Draft& draft, const Selected& items, const std::string& name, Vec2 pivot);

/// A scene of one copy, upright and with its pivot at the origin, to paste or to keep. The scene must have the prefab.
Scene prefabOf(const Scene& scene, const std::string& name);

/// Unlinks every copy that one of the items is part of.
void unlinkCopies(Draft& draft, const ItemRefs& items);

} // namespace topple
