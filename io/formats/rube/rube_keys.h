#pragma once

#include "io/formats/rube/rube_values.h"

#include <span>

// The keys that stand for one of Topple's properties each, and the keeping of those that Topple has no use for.

namespace topple::rube {

/// Marks the static body that stands for Topple's world, since a R.U.B.E. joint needs two bodies.
inline constexpr std::string_view kWorldMark = "topple-world";
/// Marks a chain whose points were written in reverse, so that Box2D 2.4 makes the other side solid.
inline constexpr std::string_view kReversedMark = "topple-reversed";
/// Marks a chain that is only the other side of the one before.
inline constexpr std::string_view kBackMark = "topple-back";

/// Item is World, Body, Shape, Joint or Image; a joint must have its type. Custom properties are read too, and unknown
/// keys are kept in the item's extras.
template <class Item>
void readKeys(const Json& object, Item& item, BadNumbers& bad, const std::string& place, Report& report);

/// Writes those keys into an open object.
template <class Item>
void writeKeys(JsonWriter& out, const Item& item, const std::string& place, Report& report);

/// Scene files of version 1 have R.U.B.E.'s images among an item's kept keys. Adds those to an open array, for the body
/// at that index or -1.
void writeKeptImages(JsonWriter& out, const Extras& extras, std::int64_t bodyIndex);

} // namespace topple::rube
