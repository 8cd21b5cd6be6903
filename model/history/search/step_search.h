#pragma once

#include "model/history/player.h"

namespace topple {

/// What a search has found.
struct Finding {
    std::int64_t step = 0;
    std::string text;
    std::vector<BodyId> bodies;
};

/// Looks at the states of consecutive steps, and tells of what is new in each.
class StepTest {
public:
    virtual ~StepTest() = default;
    /// The state before is null at the first step that is looked at, and after a gap in a recording.
    virtual std::optional<Finding> look(const WorldState* before, const WorldState& state, std::int64_t step) = 0;
};

/// Finds the first step after that one at which the test has a finding, and then goes on from the take's beginning. The
/// function is told the share that is done, and returns whether to give up. The search moves the playhead, and takes
/// no new step.
std::optional<Finding> findStep(Player& player, std::int64_t after, StepTest& test,
                                const std::function<bool(double)>& stop);

} // namespace topple
