#pragma once

#include "model/history/player.h"

#include <QString>

namespace topple {

/// Writes a run, where a Format writes a scene. Its file takes its place on finish(); without that, nothing is left.
/// Every function throws FileError.
class Exporter {
public:
    virtual ~Exporter() = default;

    /// Is called for the first step of the run, and then for each step in turn.
    virtual void add(Player& player) = 0;
    virtual void finish() = 0;
};

struct ExportControl {
    /// Called after each step with the number of steps that are done.
    std::function<void(std::int64_t)> progress;
    /// Asked before each step, and within a long one, whether to cancel.
    Stop stop;
};

/// Plays that many steps into the exporters, and finishes none of them. A halt or a cancellation ends it early, with
/// the player and the exporters at the last good step.
std::optional<Halt> exportRun(Player& player, std::int64_t steps, std::span<Exporter* const> exporters,
                              const ExportControl& control = {});

/// Writes JSON Lines, one for each event. The player must log contacts.
std::unique_ptr<Exporter> makeEventLog(const QString& path);
/// Writes CSV, with a row for every moving body at every step.
std::unique_ptr<Exporter> makeTrajectoryLog(const QString& path);

} // namespace topple
