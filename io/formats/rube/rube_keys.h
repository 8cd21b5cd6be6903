#pragma once

#include "io/formats/rube/rube_values.h"

#include <span>

// The keys that stand for one of Topple's properties each, and the keeping of those that Topple has no use for.

namespace topple::rube {

/// Marks the static body that stands for Topple's world, since a R.U.B.E. joint needs two bodies.
inline constexpr std::string_view kWorldMark = "topple-world";

/// Item is World, Body, Shape or Joint; a joint must have its type. Custom properties are read too, and unknown keys
/// are kept in the item's extras. So are its images, if any are given.
template <class Item>
void readKeys(const Json& object, Item& item, const QString& place, Report& report, std::span<const Json> images = {});

/// The reverse, into an open object, but for the images.
template <class Item>
void writeKeys(JsonWriter& out, const Item& item, const QString& place, Report& report);

/// Adds the images that readKeys() kept to an open array, for the body at that index or -1.
void writeImages(JsonWriter& out, const Extras& extras, std::int64_t bodyIndex);

} // namespace topple::rube
