#pragma once

#include "io/formats/json/json.h"

namespace topple {

/// An id as JavaScript would use it for a key, so that 7 and "7" are the same. Empty for a missing or null one.
QString idText(const Json& id);

/// The id that the text spells, if it is one that a scene can hold.
std::optional<std::uint32_t> fittingId(const QString& text);

/// A different id for each text: its own where that fits and is not taken, else its index, else the lowest free one.
std::vector<std::uint32_t> assignIds(const QStringList& texts);

} // namespace topple
