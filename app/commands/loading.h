#pragma once

#include "app/commands/command.h"

// How every command reads a scene.

namespace topple {

/// --pixels-per-metre and --pictures, which every command takes.
QList<QCommandLineOption> readingOptions();
FormatOptions formatOptions(const QCommandLineParser& line);

/// What becomes of an embedded picture whose file has been edited since the scene was saved.
enum class EditedPictures : std::uint8_t {
    Take,
    Leave, ///< Unless --pictures names its folder. For a command that saves the scene, and so would lose the old one.
};

/// Reads a file of any format and prints its report.
ReadResult loadScene(const QString& path, const QCommandLineParser& line, EditedPictures edited);
/// The same for a scene that is to be simulated: also prints its warnings, and refuses one that is too crowded to step.
ReadResult loadSceneToRun(const QString& path, const QCommandLineParser& line, EditedPictures edited);

} // namespace topple
