#pragma once

#include "io/formats/json/json.h"
#include "io/formats/json/json_writer.h"
#include "model/scene/state/moment.h"

namespace topple {

/// The state is compressed with Zstandard and spelled in Base64.
void writeEngineBlock(JsonWriter& out, const EngineBlock& block);

/// Never fails: no block, or an empty one, gives nothing, and a damaged one gives a block without a state.
std::optional<EngineBlock> readEngineBlock(const Json& json);

} // namespace topple
