#pragma once

#include "io/formats/base/format.h"
#include "io/formats/matter/matter_node.h"

#include <set>

namespace topple::matter {

using KeySet = std::set<std::string, std::less<>>;

/// From keys with a space between each two.
KeySet keySet(const QByteArray& keys);

/// What a game has put on one of Matter's objects becomes custom properties, or is reported as dropped.
void readOwnData(const Node& owner, const KeySet& known, Extras& extras, const std::string& place, Report& report);

} // namespace topple::matter
