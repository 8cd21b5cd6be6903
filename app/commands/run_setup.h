#pragma once

#include "app/commands/command.h"
#include "model/history/player.h"

namespace topple {

// What `run` and `sweep` do before the first step.

/// Returns --steps, --from-start, --apply, --place, --inputs, --watch and --expect.
QList<QCommandLineOption> runOptions();

std::int64_t stepsToTake(const QCommandLineParser& line);

/// Splits NAME=VALUE at its first equals sign. Throws UsageError.
std::pair<QString, QString> splitAssignment(const QString& text);

/// Opens the file, applies --apply and the assignments, queues --inputs, and checks the names that are to be read.
void setUpRun(Player& player, const SceneFile& file, const QCommandLineParser& line, const QStringList& assignments);

} // namespace topple
