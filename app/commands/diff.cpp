#include "app/commands/commands.h"

#include "app/commands/loading.h"
#include "io/formats/scene_diff.h"

namespace topple {
namespace {

ExitStatus diffScenes(const QCommandLineParser& line) {
    const double tolerance = numberOption(line, "tolerance", 0, 1e9);
    const SceneFile a = loadScene(line.positionalArguments()[0], line, EditedPictures::Leave).file;
    const SceneFile b = loadScene(line.positionalArguments()[1], line, EditedPictures::Leave).file;
    const double scale = line.isSet("pixels-per-metre") ? formatOptions(line).pixelsPerMetre
                                                        : a.design.view.pixelsPerMetre.value_or(kDefaultPixelsPerMetre);
    const QStringList differences =
        differencesBetween(a, b, tolerance, line.isSet("pixels") ? std::optional(scale) : std::nullopt);
    if (differences.isEmpty())
        return ExitStatus::Done;
    printResult(differences.join('\n').toUtf8() + '\n');
    return ExitStatus::Differences;
}

} // namespace

Command diffCommand() {
    return {"diff",
            tr("Lists what differs, by id and property"),
            {{"A", tr("A scene in any format")}, {"B", tr("The scene to compare it with")}},
            {{"tolerance", tr("Numbers at most this far apart count as equal"), "T", "0"},
             {"pixels", tr("Gives values as Matter.js has them: in pixels, with y down")}},
            diffScenes};
}

} // namespace topple
