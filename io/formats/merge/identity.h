#pragma once

#include "model/scene/scene.h"

#include <map>
#include <set>

namespace topple {

/// For items of one side, the ids that they are to have.
using NewIds = std::map<ItemRef, std::uint32_t>;

/// The base's items that a side has changed, or that something it has changed or added refers to.
std::set<ItemRef> itemsReliedOn(const Scene& base, const Scene& side);

/// When the last item is deleted and the file is opened again, the next new item takes its id. This gives such an item
/// a new id if the other side relies on the old one, so that the deletion shows as a conflict. An item counts as new if
/// its name and two more things differ.
NewIds idsOfReplacements(const Scene& base, const Scene& side, const Scene& other);

} // namespace topple
