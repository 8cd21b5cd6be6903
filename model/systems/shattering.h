#pragma once

#include "model/run/system.h"

namespace topple {

/// Whether the body is in the run, and large enough to break.
bool canShatter(const Run& run, BodyId id);
/// Replaces each body by fragments, which are smallest around that point of the world, and returns those. A body stays
/// if it is too small to break or there is no room.
std::vector<BodyId> shatter(Run& run, const std::map<BodyId, Vec2>& places);

/// Breaks the bodies that a step has hit harder than their `shatterImpulse`.
class Shattering : public System {
public:
    std::optional<Halt> afterStep(Run& run, const StepEvents& events) override;
    bool isIdle(const Run&) const override { return true; }
    bool wantsContacts(const Run& run) const override;
};

} // namespace topple
