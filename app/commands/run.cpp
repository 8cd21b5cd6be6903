#include "app/commands/commands.h"
#include "app/commands/expectation.h"
#include "app/commands/loading.h"
#include "app/commands/outputs.h"
#include "app/commands/run_setup.h"
#include "app/commands/stepping.h"
#include "io/exporters/exporter.h"
#include "io/exporters/failsafe_exporter.h"
#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "io/formats/saving.h"
#include "io/platform.h"
#include "io/runtime/run_report.h"
#include "io/runtime/run_values.h"
#include "model/workspace/qt_text.h"

#include <list>

namespace topple {
namespace {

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
        refuseToReplace(line.value("inputs"), output);
    }
    checkOutputName(line.value("csv"), "csv");
}

/// A name may have become ambiguous in the run, which costs the report only that value.
std::vector<WatchedValue> watchedValues(RunValues& values, const QCommandLineParser& line, QStringList& failures) {
    QStringList names = line.values("watch");
    names.removeDuplicates();
    std::vector<WatchedValue> watched;
    for (const QString& name : names)
        failures += toQt(failureOf([&] { watched.push_back({toStd(name), values.get(toStd(name))}); }));
    return watched;
}

bool meetsExpectations(RunValues& values, const QCommandLineParser& line) {
    bool meetsAll = true;
    for (const QString& text : line.values("expect")) {
        const Expectation expectation(text);
        if (const QString failure = expectation.failureFor(values.get(expectation.name())); !failure.isEmpty()) {
            printDiagnostic(tr("failed"), failure);
            meetsAll = false;
        }
    }
    return meetsAll;
}

ExitStatus runScene(const QCommandLineParser& line) {
    const std::int64_t steps = stepsToTake(line);
    const QString path = line.positionalArguments().front();
    const Format& saveFormat = sceneFormatFor(line.value("save"));
    const ReadResult read = loadSceneToRun(path, line, EditedPictures::Leave);
    checkOutputs(line, path, read, saveFormat);
    const SceneFile& file = read.file;
    Player player;
    setUpRun(player, file, line, line.values("set"));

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
    ExitStatus status = takeSteps(player, steps, exporters, isInVain);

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
        SceneFile reached = player.sceneAsItRuns();
        reached.snapshots = file.snapshots;
        reached.recording = file.recording;
        saved->write(bytesToSaveAt(line.value("save"), reached, saveFormat, formatOptions(line), report));
        saved->commit();
        printReport(line.value("save"), report);
    }));
    RunValues values(player);
    const std::vector<WatchedValue> watched = watchedValues(values, line, failures);
    failures += toQt(failureOf([&] {
        printResult(toQtBytes(runReport(*player.state(), player.step(), watched)));
        if (status == ExitStatus::Done && !meetsExpectations(values, line))
            status = ExitStatus::Differences;
    }));
    std::ranges::for_each(failures, printError);
    return failures.isEmpty() ? status : ExitStatus::BadInput;
}

} // namespace

Command runCommand() {
    return {"run",
            tr("Takes further steps and prints the state as JSON"),
            {{"FILE", tr("A scene in any format")}},
            runOptions() +
                QList<QCommandLineOption>{
                    {"set", tr("Edits the scene first, as in ball.mass=2. May be repeated."), "NAME=VALUE"},
                    {"save", tr("Saves the scene with the moment reached"), "OUT"},
                    {"csv", tr("Writes every moving body's motion at every step"), "OUT"},
                    {"events", tr("Writes contacts, spawns, removals and breaks as JSON Lines"), "OUT"}},
            runScene};
}

} // namespace topple
