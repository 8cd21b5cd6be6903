#include "model/history/search/step_search.h"

namespace topple {

std::optional<Finding> findStep(Player& player, std::int64_t after, StepTest& test,
                                const std::function<bool(double)>& stop) {
    const std::int64_t first = player.present().firstStep();
    const std::int64_t last = player.lastStep();
    after = after < first ? last : std::min(after, last);
    double done = 0;
    const Stop isStopped = [&] { return stop(done / double(last - first + 2)); };
    const auto search = [&](std::int64_t from, std::int64_t to, std::int64_t firstCounted) -> std::optional<Finding> {
        std::shared_ptr<const WorldState> before;
        for (std::int64_t step = from; step <= to && !isStopped() && player.seek(step, isStopped); ++step, ++done) {
            const RecordedFrame* frame = player.present().isRecorded() ? player.recordedFrames()->at(step) : nullptr;
            std::optional<Finding> finding =
                test.look(frame && frame->followsGap ? nullptr : before.get(), *player.state(), step);
            if (finding && step >= firstCounted)
                return finding;
            before = player.state();
        }
        return std::nullopt;
    };
    const std::optional<Finding> later = after < last ? search(after, last, after + 1) : std::nullopt;
    return later ? later : search(first, after, first);
}

} // namespace topple
