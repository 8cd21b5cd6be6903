#pragma once

#include "app/commands/command.h"

// Every command reads its scene through these functions.

namespace topple {

/// Returns --pixels-per-metre and --pictures, which every command takes.
QList<QCommandLineOption> readingOptions();
/// loadScene() obeys this option, for the commands that have it.
QCommandLineOption fromStartOption();
FormatOptions formatOptions(const QCommandLineParser& line);

/// What becomes of an embedded picture whose file has been edited since the scene was saved.
enum class EditedPictures : std::uint8_t {
    Take,
    Leave, ///< A command that saves the scene keeps the embedded picture, unless --pictures names the folder.
};

/// Reads a file of any format and prints its report.
ReadResult loadScene(const QString& path, const QCommandLineParser& line, EditedPictures edited);
/// Also prints the scene's warnings, and refuses a scene that is too crowded to step.
ReadResult loadSceneToRun(const QString& path, const QCommandLineParser& line, EditedPictures edited);

} // namespace topple
