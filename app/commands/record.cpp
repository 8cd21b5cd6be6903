#include "app/commands/commands.h"

#include "app/commands/loading.h"
#include "app/commands/outputs.h"
#include "app/commands/stepping.h"
#include "widgets/painting/film.h"
#include "widgets/painting/render.h"

#include <QFileInfo>

namespace topple {
namespace {

ExitStatus recordFile(const QCommandLineParser& line) {
    const QString path = line.positionalArguments()[0];
    const QString out = line.positionalArguments()[1];
    const QString ending = QFileInfo(out).suffix().toLower();
    if (!kRecordingEndings.contains(ending))
        throw UsageError{tr("%1: the name must end in .mp4, .gif or .html").arg(out)};
    if (!line.isSet("seconds"))
        throw UsageError{tr("--seconds must say how long to record")};
    const double seconds = numberOption(line, "seconds", 0.001, 1e6);
    const double skipped = numberOption(line, "from", 0, 1e6);
    const auto sideOf = [&](const char* name, const char* other, double ratio, int usual) {
        const auto given = [&](const char* option) {
            return int(integerOption(line, option, kSmallestPictureSide, kLargestPictureSide));
        };
        return line.isSet(name) ? given(name)
               : line.isSet(other)
                   ? std::clamp(2 * qRound(given(other) * ratio / 2), kSmallestPictureSide, kLargestPictureSide)
                   : usual;
    };
    const QSize size(sideOf("width", "height", 16.0 / 9, 1280), sideOf("height", "width", 9.0 / 16, 720));
    Shot shot{.framesPerSecond =
                  line.isSet("fps") ? int(integerOption(line, "fps", 1, 240)) : usualFramesPerSecond(ending),
              .speed = numberOption(line, "speed", 0.01, 100)};

    const ReadResult read = loadSceneToRun(path, line, EditedPictures::Take);
    refuseToReplace(path, read, out);
    const SceneFile& file = read.file;
    const int rate = file.design.world.stepsPerSecond;
    shot.steps = std::max<std::int64_t>(1, std::llround(seconds * rate));
    Player player;
    openForCommand(player, file, path);
    if (const ExitStatus status = takeSteps(player, std::llround(skipped * rate)); status != ExitStatus::Done)
        return status;
    shot.area = areaToShow(*player.state());
    const auto recorder = makeRecorder(out, ending, shot, size, line.isSet("dark") ? Theme::night() : Theme::light());
    const ExitStatus status = takeSteps(player, shot.steps, std::array{recorder.get()});
    if (status == ExitStatus::Done)
        recorder->finish();
    return status;
}

} // namespace

Command recordCommand() {
    return {"record",
            tr("Writes a run as a video, an animation or a web page"),
            {{"FILE", tr("A scene in any format")}, {"OUT", tr("Ends in .mp4, .gif or .html")}},
            {{"seconds", tr("Simulated time to record"), "S"},
             {"from", tr("Simulated time to pass over first"), "S", "0"},
             {"fps", tr("Frames a second (default 30 for MP4, 25 for GIF, 60 for HTML)"), "N"},
             {"speed", tr("Below 1 for slow motion"), "FACTOR", "1"},
             {"width", tr("In pixels (default 1280, or 16:9 to the height)"), "W"},
             {"height", tr("In pixels (default 720, or 16:9 to the width)"), "H"},
             {"dark", tr("Uses the dark theme")},
             fromStartOption()},
            recordFile,
            true};
}

} // namespace topple
