#pragma once

#include "io/formats/base/report.h"
#include "model/core/bytes.h"
#include "model/history/play_through.h"

namespace topple {

// A play-through is JSON Lines, with one action on each. docs/games.md lists them.

/// Reads one for a run of the design that is at that step. Throws FileError, which names the line.
PlayThrough readPlayThrough(std::string_view bytes, const Scene& design, std::int64_t firstStep, Report& report);

Bytes writePlayThrough(const PlayThrough& actions, const Scene& design);

} // namespace topple
