#pragma once

#include "io/formats/json/json_writer.h"
#include "io/formats/topple/item_reader.h"
#include "model/scene/trials.h"

namespace topple {

inline constexpr std::array<std::string_view, 4> kFitNames{"none", "line", "parabola", "power"};

/// Writes the members that a file keeps into an open object.
void writeTrials(JsonWriter& out, const Trials& trials);
/// Throws FileError.
Trials readTrials(const Json& json, ItemReader& items);

} // namespace topple
