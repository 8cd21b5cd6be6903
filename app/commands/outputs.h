#pragma once

#include "app/commands/command.h"

// The checks on a path that a command is about to write. Each throws UsageError.

namespace topple {

/// Refuses a name that promises another format than the ending, such as "csv", and warns of one that may.
void checkOutputName(const QString& path, const QString& ending);

void refuseToReplace(const QString& input, const QString& output);

/// The format that the name gives, as in "level.rube.json", or else Topple's own.
const Format& sceneFormatFor(const QString& path);

} // namespace topple
