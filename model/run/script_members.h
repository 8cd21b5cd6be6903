#pragma once

#include "model/edit/edit.h"

#include <set>

namespace topple {

// The names by which scripts reach the members of items.

using MotionPart = std::optional<float> PartialMotion::*;
/// Null unless the key is that of a part of a body's motion, such as "vx".
MotionPart motionPartNamed(std::string_view key);

/// All that any item of the kind has, besides methods and custom properties. A body has those of shapes too.
const std::set<QString>& builtInMembersOf(ItemKind kind);
/// Of all its items.
std::set<QString> customNamesOf(const Scene& scene);

} // namespace topple
