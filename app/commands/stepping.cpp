#include "app/commands/stepping.h"

#include "io/platform.h"
#include "model/scene/diagnostics/warnings.h"
#include "model/workspace/qt_text.h"

#include <QElapsedTimer>

#include <cstdio>

namespace topple {
namespace {

class TerminalProgress {
public:
    explicit TerminalProgress(std::int64_t total) : total_(total) { sinceShown_.start(); }
    ~TerminalProgress() { clear(); }

    void show(std::int64_t done) {
        constexpr int kMilliseconds = 250;
        if (!wanted_ || !sinceShown_.hasExpired(kMilliseconds))
            return;
        const QString text =
            tr("step %1 of %2 (%3%)").arg(done).arg(total_).arg(int(100.0 * double(done) / double(total_)));
        std::fprintf(stderr, "\r%s", qUtf8Printable(text));
        shown_ = true;
        sinceShown_.restart();
    }

    void clear() {
        if (std::exchange(shown_, false))
            std::fputs("\r\033[K", stderr);
    }

private:
    std::int64_t total_;
    bool wanted_ = platform::errorOutputIsTerminal();
    bool shown_ = false;
    QElapsedTimer sinceShown_;
};

} // namespace

void openForCommand(Player& player, const SceneFile& file, const QString& path) {
    player.keepNoHistory();
    if (const QString whyInexact = toQt(player.open(file.design, file.moment)); !whyInexact.isEmpty())
        printWarning(path + ": " + whyInexact);
}

ExitStatus takeSteps(Player& player, std::int64_t steps, std::span<Exporter* const> exporters, const Stop& isInVain) {
    platform::catchInterrupts();
    TerminalProgress progress(steps);
    const auto noteStep = [&](std::int64_t done) {
        if (!player.present().justLost().empty()) {
            progress.clear();
            printWarning(tr("at step %1, %2")
                             .arg(QString::number(player.step()),
                                  toQt(lossNotice(player.present().justLost(), player.design()))));
        }
        for (const RunEvent& event : player.present().events()) {
            if (event.type == RunEvent::Type::Print) {
                progress.clear();
                printLine(toQt(event.text));
            }
        }
        progress.show(done);
    };
    const Stop stop = [&] { return platform::interrupted() || (isInVain && isInVain()); };
    const std::optional<Halt> halt = exportRun(player, steps, exporters, {noteStep, stop});
    progress.clear();
    if (halt && halt->requested) {
        printWarning(tr("interrupted at step %1").arg(player.step()));
        return ExitStatus::Interrupted;
    }
    if (halt) {
        printError(
            tr("halted at step %1, the last good one: %2").arg(QString::number(player.step()), toQt(halt->reason)));
        return ExitStatus::Halted;
    }
    const WorldState& state = *player.state();
    const Body* faulty = state.fault ? state.scene.bodies.find(state.fault->body) : nullptr;
    if (faulty && !startsPastSpeedCap(*faulty, state.scene.world)) // That was said on opening.
        printWarning(toQt(warningOf(*state.fault, state.scene).problem.text()));
    return ExitStatus::Done;
}

} // namespace topple
