#pragma once

#include "app/commands/command.h"
#include "io/exporters/exporter.h"

// The commands that simulate share these functions.

namespace topple {

inline constexpr std::int64_t kMaxStepsToTake = 1'000'000'000'000;

/// Opens the file in a player that keeps no history, and warns if its moment cannot be resumed exactly. Steps play
/// the file's recorded frames for as long as there are any, unless told not to.
void openForCommand(Player& player, const SceneFile& file, const QString& path, bool playsRecording = true);

/// Takes the steps, showing progress on a terminal, and says why if it stops early: on a halt, on Ctrl-C, or
/// when the function says that going on is in vain.
ExitStatus takeSteps(Player& player, std::int64_t steps, std::span<Exporter* const> exporters = {},
                     const Stop& isInVain = {});

} // namespace topple
