#pragma once

#include "model/fields/statistics.h"
#include "model/scene/state/world_state.h"

namespace topple {

/// A row without cells stands for a trial whose settings changed while it ran.
using TrialRow = std::vector<std::optional<double>>;

/// Why the text cannot be a column, or an empty string.
std::string whyNoTrialColumn(const std::string& text, const WorldState& state);
/// Measures each column. One that is a name is in the units that people see, and a formula has stored units.
TrialRow trialRowAt(const WorldState& state, double time);
/// Whether the table has a condition for adding a row, and it holds.
bool isTrialDue(const WorldState& state, double time);
/// Rows that would pass the limit, or have other columns than the table, are left out. Returns what to tell of that.
std::string addTrialRows(Trials& trials, std::span<const TrialRow> rows);
void removeTrialColumn(Trials& trials, std::size_t column);

/// Each column's text, with its unit if it is a name.
Strings trialHeadingsOf(const WorldState& state);
/// The chart's points: the rows that have both of its columns.
std::vector<Sample> trialSamplesOf(const Trials& trials);
/// The table without the columns and the range that name hidden items.
Trials trialsForAudience(const Scene& scene);

} // namespace topple
