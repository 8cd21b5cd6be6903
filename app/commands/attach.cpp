#include "app/commands/commands.h"
#include "app/commands/loading.h"
#include "app/commands/outputs.h"
#include "app/window/main_window.h"
#include "io/attach/attached_game.h"
#include "io/exporters/exporter.h"
#include "io/formats/disk.h"
#include "io/formats/saving.h"
#include "io/platform.h"
#include "model/workspace/qt_text.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QEventLoop>

namespace topple {
namespace {

AttachOptions attachOptionsOf(const QCommandLineParser& line) {
    AttachOptions options{line.positionalArguments().front()};
    if (line.isSet("scene")) {
        const ReadResult read = loadScene(line.value("scene"), line, EditedPictures::Leave);
        for (const char* output : {"csv", "save"})
            refuseToReplace(line.value("scene"), line.value(output));
        options.design = read.file.design;
    }
    options.pixelsPerMetre = line.isSet("pixels-per-metre")
                                 ? formatOptions(line).pixelsPerMetre
                                 : options.design.view.pixelsPerMetre.value_or(kDefaultPixelsPerMetre);
    if (line.isSet("rate"))
        options.design.world.stepsPerSecond = int(integerOption(line, "rate", 10, 1000));
    return options;
}

ExitStatus attachWindow(const AttachOptions& options, std::optional<int> milliseconds) {
    MainWindow window;
    window.show();
    QTimer::singleShot(0, &window, [&] {
        if (!window.game().attach(options))
            window.start();
        else if (milliseconds)
            QTimer::singleShot(*milliseconds, &window.game(), &GameBar::detach);
    });
    QApplication::exec();
    return ExitStatus::Done;
}

/// Takes frames until the time is up, or Ctrl-C is pressed. Returns their count.
std::int64_t recordGame(AttachedGame& game, Player& player, Exporter* log, std::optional<int> milliseconds) {
    QEventLoop loop;
    std::int64_t count = 0;
    Strings failure;
    QObject::connect(&game, &AttachedGame::warned, &loop, printWarning);
    QObject::connect(&game, &AttachedGame::frameArrived, &loop, [&](const RecordedFramePtr& frame) {
        if (game.feed().takeChange())
            player.apply(Edit{game.feed().design(), {}});
        player.addFrame(frame, true);
        ++count;
        if (log && failure.empty())
            failure = failureOf([&] { log->add(player); });
    });
    platform::catchInterrupts();
    const QDeadlineTimer deadline =
        milliseconds ? QDeadlineTimer(*milliseconds) : QDeadlineTimer(QDeadlineTimer::Forever);
    QTimer watch;
    watch.callOnTimeout([&] {
        if (platform::interrupted() || deadline.hasExpired() || !failure.empty())
            loop.quit();
    });
    watch.start(20);
    loop.exec();
    if (!failure.empty())
        throw FileError({}, joined(failure, "; "));
    return count;
}

ExitStatus attachToGame(const QCommandLineParser& line) {
    const auto milliseconds =
        line.isSet("seconds") ? std::optional(int(1000 * numberOption(line, "seconds", 0.001, 1e6))) : std::nullopt;
    const AttachOptions options = attachOptionsOf(line);
    if (!line.isSet("csv") && !line.isSet("save"))
        return attachWindow(options, milliseconds);

    checkOutputName(line.value("csv"), "csv");
    if (line.isSet("csv") && platform::isSameFile(line.value("csv"), line.value("save")))
        throw UsageError{tr("--csv and --save name the same file")};
    AttachedGame game(options);
    const std::unique_ptr<Exporter> log = line.isSet("csv") ? makeTrajectoryLog(line.value("csv")) : nullptr;
    std::optional<OutputFile> saved;
    Player player;
    line.isSet("save") ? void(saved.emplace(line.value("save"))) : player.keepNoHistory();
    player.open(game.feed().design(), {}, game.feed().newRecording());
    if (recordGame(game, player, log.get(), milliseconds) == 0)
        throw FileError({}, fmt::format("no frame came from {}", toStd(game.link().name())));

    if (log)
        log->finish();
    if (saved) {
        Report report;
        const SceneFile file{.design = player.design(),
                             .recording = std::make_shared<const FrameLog>(*player.recordedFrames())};
        if (file.recording->firstStep() > 0)
            report.add({}, fmt::format("the first {} frames were given up, to stay within the memory cap",
                                       file.recording->firstStep()));
        saved->write(bytesToSaveAt(line.value("save"), file, nativeFormat(), {}, report));
        saved->commit();
        printReport(line.value("save"), report);
    }
    return ExitStatus::Done;
}

} // namespace

Command attachCommand() {
    return {.name = "attach",
            .summary = tr("Watches and records a running game"),
            .arguments = {{"URL", tr("A WebSocket that sends rows of bodies, or \"browser\" for a probe in a page")}},
            .options = {{"scene", tr("Gives the bodies their shapes, by id"), "FILE"},
                        {"seconds", tr("Detaches after this long"), "S"},
                        {"rate", tr("Frames a second, for a game without a probe (default: the scene's, or 60)"), "N"},
                        {"csv", tr("Writes every frame as run --csv writes steps, and opens no window"), "OUT"},
                        {"save", tr("Saves the recording as a Topple file, and opens no window"), "OUT"}},
            .run = attachToGame,
            .optionsWithoutWindow = {"csv", "save"}};
}

} // namespace topple
