#include "app/commands/stepping.h"

#include "app/commands/terminal_progress.h"
#include "io/platform.h"
#include "model/scene/diagnostics/warnings.h"
#include "model/workspace/qt_text.h"

namespace topple {
void openForCommand(Player& player, const SceneFile& file, const QString& path, bool playsRecording) {
    player.keepNoHistory();
    if (const QString whyInexact =
            toQt(player.open(file.design, file.moment, playsRecording ? file.recording : nullptr));
        !whyInexact.isEmpty())
        printWarning(path + ": " + whyInexact);
}

ExitStatus takeSteps(Player& player, std::int64_t steps, std::span<Exporter* const> exporters, const Stop& isInVain) {
    platform::catchInterrupts();
    TerminalProgress progress(tr("step"), steps);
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
