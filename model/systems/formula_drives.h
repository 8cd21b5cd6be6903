#pragma once

#include "model/run/system.h"

#include <set>

namespace topple {

/// Sets forces, motors' speeds and kinematic bodies' velocities by their formulas. Each takes the value of the middle
/// of the step, so that it neither leads nor lags.
class FormulaDrives : public System {
public:
    std::optional<Halt> beforeStep(Run& run) override;
    bool isIdle(const Run& run) const override { return drivenIn(run).empty(); }

private:
    /// Takes time in proportion to what has changed since the last call.
    const std::set<ItemRef>& drivenIn(const Run& run) const;

    mutable Scene known_;
    mutable std::set<ItemRef> driven_;
};

} // namespace topple
