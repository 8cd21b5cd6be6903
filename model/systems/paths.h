#pragma once

#include "model/run/system.h"

namespace topple {

/// Steers kinematic bodies along their paths. A body that stands on one follows its changes of velocity.
class Paths : public System {
public:
    std::optional<Halt> beforeStep(Run& run) override;
    bool isIdle(const Run& run) const override;
    void resume(const Run& run, const Moment& moment) override;
    void capture(ByteWriter& out) const override;
    void restore(const Run& run, ByteReader& in) override;

private:
    std::map<BodyId, double> travelled_; ///< In metres.
};

} // namespace topple
