#include "app/commands/commands.h"

#include "app/commands/loading.h"
#include "app/commands/outputs.h"
#include "app/commands/stepping.h"
#include "io/formats/disk.h"
#include "widgets/painting/film.h"
#include "widgets/painting/render.h"
#include "widgets/style/theme.h"

#include <QBuffer>

namespace topple {
namespace {

ExitStatus renderFile(const QCommandLineParser& line) {
    const std::int64_t steps = integerOption(line, "steps", 0, kMaxStepsToTake);
    const QSize size(int(integerOption(line, "width", kSmallestPictureSide, kLargestPictureSide)),
                     int(integerOption(line, "height", kSmallestPictureSide, kLargestPictureSide)));
    const QString path = line.positionalArguments()[0];
    checkOutputName(line.positionalArguments()[1], "png");
    const ReadResult read = loadSceneToRun(path, line, EditedPictures::Take);
    refuseToReplace(path, read, line.positionalArguments()[1]);
    OutputFile output(line.positionalArguments()[1]);
    Player player;
    openForCommand(player, read.file, path);
    const ExitStatus status = takeSteps(player, steps);

    QBuffer png;
    const WorldState& state = *player.shownState();
    const Bounds area = line.isSet("all") ? areaToFit(state) : areaToShow(state);
    renderScene(state, size, line.isSet("dark") ? Theme::night() : Theme::light(), area).save(&png, "PNG");
    output.write(png.data());
    output.commit();
    return status;
}

} // namespace

Command renderCommand() {
    return {"render",
            tr("Draws the scene"),
            {{"FILE", tr("A scene in any format")}, {"OUT.png", tr("The picture to write")}},
            {{"steps", tr("Steps to take first"), "N", "0"},
             {"width", tr("In pixels"), "N", "1280"},
             {"height", tr("In pixels"), "N", "720"},
             {"all", tr("Shows every body, in place of the area that the scene names")},
             {"dark", tr("Uses the dark theme")},
             fromStartOption()},
            renderFile,
            true};
}

} // namespace topple
