#include "io/exporters/exporter.h"

namespace topple {

std::optional<Halt> exportRun(Player& player, std::int64_t steps, std::span<Exporter* const> exporters,
                              const ExportControl& control) {
    const auto addStep = [&] {
        for (Exporter* exporter : exporters)
            exporter->add(player);
    };
    addStep();
    for (std::int64_t done = 1; done <= steps; ++done) {
        if (control.stop && control.stop())
            return Halt{.requested = true};
        if (auto halt = player.advance(control.stop))
            return halt;
        addStep();
        if (control.progress)
            control.progress(done);
    }
    return std::nullopt;
}

} // namespace topple
