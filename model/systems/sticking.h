#pragma once

#include "model/run/system.h"

namespace topple {

/// Welds a body with a sticky shape to whatever that shape touches at the end of a step.
class Sticking : public System {
public:
    std::optional<Halt> afterStep(Run& run, const StepEvents& events) override;
    bool isIdle(const Run&) const override { return true; }
};

} // namespace topple
