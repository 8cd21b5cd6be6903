#pragma once

#include "model/run/system.h"

namespace topple {

/// Times the bodies that break the beams of light gates. It follows each body between the ends of a step, and so finds
/// times far finer than one.
class Gates : public System {
public:
    std::optional<Halt> beforeStep(Run& run) override;
    std::optional<Halt> afterStep(Run& run, const StepEvents& events) override;
    bool isIdle(const Run&) const override { return true; }

    void describe(WorldState& state) const override;
    void capture(ByteWriter& out) const override;
    void restore(const Run& run, ByteReader& in) override;

private:
    struct Gate {
        GateReading reading;
        /// The body whose passage is under way, or kWorld. A body that starts in the beam makes no passage.
        BodyId passing = kWorld;
        Vec2 entry; ///< Where its centre of mass was then, in the frame of the gate's body.
    };

    void measure(const Run& run, const Gauge& gauge, Gate& gate) const;

    std::map<GaugeId, Gate> gates_;
    std::map<BodyId, Motion> before_; ///< The moving bodies at the start of this step.
};

} // namespace topple
