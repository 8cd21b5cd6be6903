#pragma once

#include "model/core/bytes.h"
#include "model/scene/state/world_state.h"

namespace topple {

/// Covers the bits of every body's motion, in order.
std::string motionHash(const WorldState& state);

/// Covers every value that affects a run, the readable moment and the engine's state. It guards against accidents,
/// not against forgers. A value at its default counts for nothing, so a property added later leaves old digests valid.
std::string momentDigest(const Scene& design, const Moment& moment, const Bytes& engineState);

} // namespace topple
