#pragma once

#include "model/edit/edit.h"
#include "model/physics/common/byte_stream.h"
#include "model/scene/world_state.h"

#include <set>

namespace topple {

/// Which bodies are in a run: those of its design, less those that have left, and then those that were born in it.
class Population {
public:
    static constexpr std::size_t kMaxBorn = 100'000;
    /// Born bodies take their ids in turn from this range, passing over those in use.
    static constexpr std::uint32_t kFirstBornId = 10'000'000;
    static constexpr std::uint32_t kBornIdCount = 1'000'000;

    explicit Population(const Scene& design)
        : design_(design), present_(design), firstBornSlot_(design.bodies.slotCount()) {}

    const Scene& design() const { return design_; }
    /// What is simulated. What refers to a body that has left is gone with it.
    const Scene& present() const { return present_; }
    /// Null if there are none.
    const std::shared_ptr<const LostBodies>& lost() const { return lost_; }
    /// The born stand in the slots from here on, and take the lowest that is free. It rises as the design grows.
    Slot firstBornSlot() const { return firstBornSlot_; }

    /// A lost body that is given a motion, or turns static, comes back. The born change and go with their template.
    void follow(const Edit& edit);
    /// An enabled copy of a body of the design. Empty if there is no such body, or no room.
    std::optional<BodyId> bear(BodyId pattern, const Motion& start);
    /// Each with the motion that it had last.
    void remove(const LostBodies& leaving);

    QByteArray captureLost() const;
    QByteArray captureBorn() const;
    /// For a population that is new. Throws DamagedBytes.
    void restore(ByteReader lost, ByteReader born);

private:
    struct Born {
        BodyId pattern{};
        std::shared_ptr<const Body> body; ///< Null in a gap.
    };

    Born bornOf(BodyId pattern, BodyId id, const Motion& start) const;
    void setLost(LostBodies lost);
    void compose();

    Scene design_;
    Scene present_;
    std::shared_ptr<const LostBodies> lost_;
    Slot firstBornSlot_;
    std::vector<Born> born_;
    std::set<std::size_t> gaps_;
    std::uint32_t idsTaken_ = 0; ///< Counts round kBornIdCount.
};

} // namespace topple
