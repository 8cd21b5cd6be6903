#include "app/commands/commands.h"
#include "app/commands/loading.h"
#include "app/commands/outputs.h"
#include "app/commands/stepping.h"
#include "io/exporters/exporter.h"
#include "io/exporters/failsafe_exporter.h"
#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "io/formats/saving.h"
#include "io/platform.h"
#include "io/runtime/run_report.h"
#include "model/workspace/document.h"
#include "model/workspace/qt_text.h"

#include <list>

namespace topple {
namespace {

FormatOptions stateOptions(const QCommandLineParser& line) {
    FormatOptions options = formatOptions(line);
    if (line.isSet("place")) {
        options.place = placeNamed(line.value("place"));
        if (!options.place)
            throw UsageError{tr("--place takes origin or centre, not \"%1\"").arg(line.value("place"))};
    }
    return options;
}

/// As in the editor: at step 0 the state becomes the start, and later the moment.
void applyStateFile(Player& player, const QString& path, const FormatOptions& options) {
    Document document;
    document.open(player.design());
    QObject::connect(&document, &Document::edited, [&](const Edit& edit) { player.apply(edit); });
    const std::shared_ptr<const WorldState> now = player.step() > 0 ? player.state() : nullptr;
    Report report;
    withFileContents(path, [&](const QByteArray& bytes) {
        Draft draft(document.scene(), now.get());
        applyState(bytes, options, draft, report);
        if (const auto problem = document.commit({}, std::move(draft)))
            throw FileError(problem->place, problem->cause);
    });
    printReport(path, report);
}

void checkOutputs(const QCommandLineParser& line, const QString& input, const ReadResult& scene,
                  const Format& saveFormat) {
    const QString state = line.value("apply");
    QStringList earlier;
    for (const QString option : {"save", "csv", "events"}) {
        if (!line.isSet(option))
            continue;
        const QString output = line.value(option);
        for (const QString& other : earlier) {
            if (platform::isSameFile(line.value(other), output))
                throw UsageError{tr("--%1 and --%2 name the same file").arg(other, option)};
        }
        earlier << option;
        refuseToReplace(input, scene, output, option == "save" ? &saveFormat : nullptr);
        if (!platform::isSameFile(state, input))
            refuseToReplace(state, output);
    }
    checkOutputName(line.value("csv"), "csv");
}

ExitStatus runScene(const QCommandLineParser& line) {
    if (!line.isSet("steps"))
        throw UsageError{tr("say how many steps to take, with --steps N")};
    const std::int64_t steps = integerOption(line, "steps", 0, kMaxStepsToTake);
    const QString path = line.positionalArguments().front();
    const Format& saveFormat = sceneFormatFor(line.value("save"));
    const ReadResult read = loadSceneToRun(path, line, EditedPictures::Leave);
    checkOutputs(line, path, read, saveFormat);
    const SceneFile& file = read.file;
    Player player;
    openForCommand(player, file, path);
    if (line.isSet("apply"))
        applyStateFile(player, line.value("apply"), stateOptions(line));

    // The outputs are opened before the run, so that a wrong path does not cost its result.
    std::optional<OutputFile> saved;
    if (line.isSet("save"))
        saved.emplace(line.value("save"));
    std::list<FailsafeExporter> outputs;
    std::vector<Exporter*> exporters;
    if (line.isSet("csv"))
        exporters.push_back(&outputs.emplace_back(makeTrajectoryLog(line.value("csv"))));
    if (line.isSet("events"))
        exporters.push_back(&outputs.emplace_back(makeEventLog(line.value("events"))));
    player.setContactsLogged(line.isSet("events"));
    // When the reader of a pipe has gone, as `head` does, nobody is left to run for.
    const auto isInVain = [&] {
        return !saved && !outputs.empty() &&
               std::ranges::none_of(outputs, &QStringList::isEmpty, &FailsafeExporter::failure) &&
               platform::standardOutputIsClosed();
    };
    const ExitStatus status = takeSteps(player, steps, exporters, isInVain);

    // Each output is written whatever became of the others, and also after a halt or Ctrl-C.
    QStringList failures;
    for (FailsafeExporter& output : outputs) {
        output.finish();
        failures += output.failure();
    }
    failures += toQt(failureOf([&] {
        if (!saved)
            return;
        Report report;
        saved->write(bytesToSaveAt(line.value("save"), {player.design(), player.moment(), file.snapshots}, saveFormat,
                                   formatOptions(line), report));
        saved->commit();
        printReport(line.value("save"), report);
    }));
    failures += toQt(failureOf([&] { printResult(toQtBytes(runReport(*player.state(), player.step()))); }));
    std::ranges::for_each(failures, printError);
    return failures.isEmpty() ? status : ExitStatus::BadInput;
}

} // namespace

Command runCommand() {
    return {"run",
            tr("Takes further steps and prints the state as JSON"),
            {{"FILE", tr("A scene in any format")}},
            {{"steps", tr("How many steps to take; 0 is allowed"), "N"},
             {"apply", tr("First applies an ammo.js state, a moment or rows of the stream"), "STATE"},
             {"place", tr("What the state's rows place: each body's centre (the default) or its origin"), "POINT"},
             {"save", tr("Saves the scene with the moment reached"), "OUT"},
             {"csv", tr("Writes every moving body's motion at every step"), "OUT"},
             {"events", tr("Writes contacts, spawns, removals and breaks as JSON Lines"), "OUT"},
             fromStartOption()},
            runScene};
}

} // namespace topple
