#include "app/commands/commands.h"
#include "app/commands/expectation.h"
#include "app/commands/loading.h"
#include "app/commands/run_setup.h"
#include "app/commands/terminal_progress.h"
#include "io/formats/base/csv_cells.h"
#include "io/formats/json/json.h"
#include "model/workspace/qt_text.h"

#include <QCoreApplication>
#include <QEventLoop>
#include <QFileInfo>
#include <QProcess>
#include <QThread>
#include <QTimer>

namespace topple {
namespace {

constexpr std::int64_t kMaxSweepRuns = 100'000;

struct SweptRange {
    QString name;
    QStringList values;
};

/// Empty for an assignment of one value.
std::optional<SweptRange> rangeIn(const QString& assignment) {
    const auto [name, text] = splitAssignment(assignment);
    const QStringList parts = text.split(':');
    if (parts.size() == 1 || !numberOrFlagIn(parts[0]))
        return std::nullopt;
    const double from = numberOrFlagIn(parts[0]).value_or(0);
    const double to = numberOrFlagIn(parts[1]).value_or(NAN);
    const double step = numberOrFlagIn(parts.value(2)).value_or(NAN);
    if (parts.size() != 3 || std::isnan(to) || !(std::abs(step) > 0))
        throw UsageError{
            tr("a range is FROM:TO:STEP with a step that is not 0, such as 1:5:0.5, not \"%1\"").arg(text)};
    const double count = std::floor(std::abs((to - from) / step) + 1e-9) + 1;
    if (count > kMaxSweepRuns)
        throw UsageError{tr("a sweep may have at most %L1 runs").arg(kMaxSweepRuns)};
    SweptRange range{name};
    for (int index = 0; index < int(count); ++index) { // Rounding keeps 0.1 + 0.2 at 0.3, and -0.3 + 3 * 0.1 at 0.
        const double value = from + index * std::copysign(step, to - from);
        range.values << toQt(numberText(std::abs(value) < 1e-9 * std::abs(step) ? 0 : value, 12));
    }
    return range;
}

/// Runs `topple run` for each combination of the ranges' values, one process to a core, as Box2D cannot step on two
/// threads. It prints the rows in order.
class Sweep {
public:
    Sweep(const QCommandLineParser& line, std::vector<SweptRange> ranges, const QStringList& fixed, std::int64_t count)
        : ranges_(std::move(ranges)), watched_(line.values("watch")), count_(count), progress_(tr("run"), count) {
        for (const QCommandLineOption& option : runOptions() + readingOptions()) {
            const QString name = option.names().first();
            if (option.valueName().isEmpty() && line.isSet(name))
                arguments_ << "--" + name;
            for (const QString& value : line.values(name))
                arguments_ << "--" + name + '=' + value;
        }
        for (const QString& assignment : fixed)
            arguments_ << "--set=" + assignment;
        path_ = line.positionalArguments().front();
    }

    /// The last range changes fastest.
    QStringList assignmentsOf(std::int64_t run) const {
        QStringList assignments;
        for (auto range = ranges_.rbegin(); range != ranges_.rend(); run /= range->values.size(), ++range)
            assignments.prepend(range->name + '=' + range->values[run % range->values.size()]);
        return assignments;
    }

    ExitStatus run() {
        Strings header;
        for (const SweptRange& range : ranges_)
            header.push_back(textCell(toStd(range.name)));
        for (const QString& name : watched_)
            header.push_back(textCell(toStd(name)));
        printResult(toQtBytes(joined(header, ",") + '\n'));
        platform::catchInterrupts();
        QTimer tick; // It wakes the loop to look for Ctrl-C.
        tick.start(100);
        for (std::int64_t started = 0; printed_ < count_ && !platform::interrupted();) {
            while (started < count_ && std::ssize(running_) < QThread::idealThreadCount())
                start(started++);
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
            collect();
            progress_.show(started - std::ssize(running_));
        }
        for (const auto& [run, process] : running_) {
            process->kill();
            process->waitForFinished();
        }
        return printed_ < count_ ? ExitStatus::Interrupted : worst_;
    }

private:
    void start(std::int64_t run) {
        QStringList arguments = QStringList("run") + arguments_;
        for (const QString& assignment : assignmentsOf(run))
            arguments << "--set=" + assignment;
        QProcess& process = *(running_[run] = std::make_unique<QProcess>());
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TOPPLE_THREADS",
                           QString::number(std::max<std::int64_t>(1, QThread::idealThreadCount() / count_)));
        process.setProcessEnvironment(environment);
        process.start(QCoreApplication::applicationFilePath(), arguments << "--" << path_);
    }

    void collect() {
        for (auto entry = running_.begin(); entry != running_.end() && !platform::interrupted();) {
            const bool hasEnded = entry->second->state() == QProcess::NotRunning;
            if (hasEnded)
                rows_[entry->first] = rowOf(entry->first, *entry->second);
            entry = hasEnded ? running_.erase(entry) : std::next(entry);
        }
        for (; rows_.contains(printed_); rows_.erase(printed_++)) {
            progress_.clear();
            printResult(toQtBytes(rows_.at(printed_) + '\n'));
        }
    }

    /// A run that did not reach its end has empty cells.
    std::string rowOf(std::int64_t run, QProcess& process) {
        const bool hasExited = process.error() == QProcess::UnknownError;
        const ExitStatus status = hasExited && process.exitCode() <= int(ExitStatus::Halted)
                                      ? ExitStatus(process.exitCode())
                                      : ExitStatus::Halted;
        worst_ = std::max(worst_, status);
        const QStringList assignments = assignmentsOf(run);
        const QString messages =
            hasExited ? QString::fromUtf8(process.readAllStandardError()) : "error: " + process.errorString();
        for (const QString& message : messages.split('\n')) {
            if (message.startsWith("error: ") || message.startsWith("failed: ")) {
                progress_.clear();
                printDiagnostic(assignments.join(", "), message);
            }
        }
        Strings cells;
        for (const QString& assignment : assignments)
            cells.push_back(toStd(splitAssignment(assignment).second));
        const JsonDocument report(status <= ExitStatus::Differences ? toStd(process.readAllStandardOutput()) : "{}");
        for (const std::string& name : toStd(watched_)) {
            const Json value = report.root()["values"][name];
            cells.push_back(value.isString() ? textCell(value.text()) : value.hasValue() ? value.serialized() : "");
        }
        return joined(cells, ",");
    }

    std::vector<SweptRange> ranges_;
    QStringList watched_;
    QStringList arguments_;
    QString path_;
    std::int64_t count_;
    std::int64_t printed_ = 0;
    std::map<std::int64_t, std::unique_ptr<QProcess>> running_;
    std::map<std::int64_t, std::string> rows_; ///< Those that wait for an earlier one.
    TerminalProgress progress_;
    ExitStatus worst_ = ExitStatus::Done;
};

ExitStatus sweepScene(const QCommandLineParser& line) {
    stepsToTake(line);
    std::vector<SweptRange> ranges;
    QStringList fixed;
    std::int64_t count = 1;
    for (const QString& assignment : line.values("set")) {
        const std::optional<SweptRange> range = rangeIn(assignment);
        range ? ranges.push_back(*range) : fixed.push_back(assignment);
        count *= range ? range->values.size() : 1;
        if (count > kMaxSweepRuns)
            throw UsageError{tr("a sweep may have at most %L1 runs").arg(kMaxSweepRuns)};
    }
    if (ranges.empty())
        throw UsageError{tr("say what to vary, with --set NAME=FROM:TO:STEP")};
    if (!line.isSet("watch") && !line.isSet("expect"))
        throw UsageError{tr("say what to report, with --watch NAME")};
    const QString path = line.positionalArguments().front();
    for (const QString& input : {path, line.value("inputs"), line.value("apply")}) {
        if (QFileInfo::exists(input) && !QFileInfo(input).isFile())
            throw UsageError{tr("a sweep reads %1 for each run, so it must be a file").arg(input)};
    }
    Sweep sweep(line, std::move(ranges), fixed, count);
    Player trial; // What is wrong for every run is said once, before any starts.
    setUpRun(trial, loadSceneToRun(path, line, EditedPictures::Leave).file, line, fixed + sweep.assignmentsOf(0));
    return sweep.run();
}

} // namespace

Command sweepCommand() {
    return {"sweep",
            tr("Runs a scene for a range of values on all cores, and prints CSV"),
            {{"FILE", tr("A scene in any format")}},
            QList<QCommandLineOption>{{"set", tr("The range to try. NAME=VALUE holds for every run. May be repeated."),
                                       "NAME=FROM:TO:STEP"}} +
                runOptions(),
            sweepScene};
}

} // namespace topple
