#include "app/commands/run_setup.h"

#include "app/commands/expectation.h"
#include "app/commands/loading.h"
#include "app/commands/stepping.h"
#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "io/formats/topple/play_through_file.h"
#include "io/runtime/run_values.h"
#include "model/workspace/document.h"
#include "model/workspace/qt_text.h"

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

void assign(RunValues& values, const QString& assignment) {
    const auto [name, text] = splitAssignment(assignment);
    if (const std::optional<double> number = numberOrFlagIn(text))
        values.set(toStd(name), *number);
    else
        values.set(toStd(name), toStd(text));
}

void queueInputs(Player& player, const QString& path, std::int64_t steps) {
    Report report;
    const PlayThrough actions = withFileContents(path, [&](const QByteArray& bytes) {
        return readPlayThrough(toStd(bytes), player.design(), player.step(), report);
    });
    if (const auto late = std::ranges::lower_bound(actions, player.step() + steps, {}, &PlayerAction::step);
        late != actions.end())
        report.add(fmt::format("line {}", late->line),
                   fmt::format("the run ends before it gets to this and any later input; the last needs --steps {}",
                               actions.back().step + 1 - player.step()));
    printReport(path, report);
    player.play(actions);
}

} // namespace

QList<QCommandLineOption> runOptions() {
    return {{"steps", tr("How many steps to take; 0 is allowed"), "N"},
            fromStartOption(),
            {"apply", tr("First applies an ammo.js state, a moment or rows of the stream"), "STATE"},
            {"place", tr("What the state's rows place: each body's centre (the default) or its origin"), "POINT"},
            {"inputs", tr("Plays a play-through, which is JSON Lines"), "FILE"},
            {"watch", tr("Reports a value at the end, such as ball.speed or score. May be repeated."), "NAME"},
            {"expect", tr("Exits with 1 unless this holds at the end. Also >=, <, <= and ==. May be repeated."),
             "'NAME>VALUE'"}};
}

std::int64_t stepsToTake(const QCommandLineParser& line) {
    if (!line.isSet("steps"))
        throw UsageError{tr("say how many steps to take, with --steps N")};
    return integerOption(line, "steps", 0, kMaxStepsToTake);
}

std::pair<QString, QString> splitAssignment(const QString& text) {
    const qsizetype equals = text.indexOf('=');
    if (equals <= 0)
        throw UsageError{tr("--set takes NAME=VALUE, such as ball.mass=2, not \"%1\"").arg(text)};
    return {text.left(equals).trimmed(), text.mid(equals + 1).trimmed()};
}

void setUpRun(Player& player, const SceneFile& file, const QCommandLineParser& line, const QStringList& assignments) {
    openForCommand(player, file, line.positionalArguments().front(), !line.isSet("set"));
    if (line.isSet("apply"))
        applyStateFile(player, line.value("apply"), stateOptions(line));
    RunValues values(player);
    for (const QString& assignment : assignments)
        assign(values, assignment);
    for (const QString& name : line.values("watch"))
        values.get(toStd(name));
    for (const QString& text : line.values("expect"))
        values.get(Expectation(text).name());
    if (line.values("inputs").size() > 1)
        throw UsageError{tr("--inputs takes one file")};
    if (line.isSet("inputs"))
        queueInputs(player, line.value("inputs"), stepsToTake(line));
}

} // namespace topple
