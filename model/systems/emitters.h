#pragma once

#include "model/run/system.h"

namespace topple {

/// Spawns and removes the emitters' bodies. It remembers nothing: all follows from the step and their spawns.
class Emitters : public System {
public:
    std::optional<Halt> beforeStep(Run& run) override;
    bool isIdle(const Run& run) const override;
};

} // namespace topple
