#pragma once

#include "model/core/bytes.h"
#include "model/scene/state/world_state.h"

namespace topple {

enum class PlainUnits : std::uint8_t { Matter, Si };

/// Encodes seven little-endian float32 for each body: id, x, y, angle, vx, vy, angular velocity. They describe the
/// body's origin, or else the local pose that is given for its slot.
Bytes encodeFloats(const WorldState& world, PlainUnits units, std::span<const Pose> centres = {});
/// Encodes the same as a JSON array of arrays, rounded to 2 decimals, and to 3 for the angular values.
Bytes encodeRoundedJson(const WorldState& world, PlainUnits units, std::span<const Pose> centres = {});

} // namespace topple
