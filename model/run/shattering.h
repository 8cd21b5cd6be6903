#pragma once

#include "model/run/system.h"

namespace topple {

/// Breaks the bodies that a step has hit harder than their `shatterImpulse`.
class Shattering : public System {
public:
    std::optional<Halt> afterStep(Run& run, const StepEvents& events) override;
    bool isIdle(const Run&) const override { return true; }
    bool wantsContacts(const Run& run) const override;
};

} // namespace topple
