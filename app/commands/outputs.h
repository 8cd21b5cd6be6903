#pragma once

#include "app/commands/command.h"

// The checks on a path that a command is about to write. Each throws UsageError.

namespace topple {

/// Refuses a name that promises another format than the ending, such as "csv", and warns of one that may.
void checkOutputName(const QString& path, const QString& ending);

void refuseToReplace(const QString& input, const QString& output);
/// Refuses the scene's file and its pictures as the output, but lets a Topple file take the place of a Topple file.
/// The format is that of the output, if it is a scene.
void refuseToReplace(const QString& input, const ReadResult& scene, const QString& output,
                     const Format* format = nullptr);

/// Returns the format that the name gives, as in "level.rube.json", or else Topple's own.
const Format& sceneFormatFor(const QString& path);

} // namespace topple
