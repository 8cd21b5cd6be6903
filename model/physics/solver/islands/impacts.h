#pragma once

#include "model/physics/solver/islands/impact_cluster.h"

namespace topple::solver {

/// Resolves the impacts of a group that are due within a sub-step, at its start.
class Impacts {
public:
    /// What a contact took in one impact.
    struct Record {
        std::uint32_t contact;
        double impulse;
        double partingSpeed; ///< 0 unless it bounced.
    };
    /// A body whose velocities an impact has changed.
    struct Struck {
        BodyIndex body;
        double speedChange;
        /// The next integration of positions adds these, to make up for a bounce that was resolved ahead of its time.
        Vec positionOffset;
        double angleOffset;
    };

    explicit Impacts(Group& group) : group_(group), cluster_(group.bodies) {}

    /// Looks at those contacts, which must be in order, and at all that their impacts reach. The last pass of a
    /// sub-step skips impacts so fast that a body could rebound through something unseen.
    void resolve(std::span<const std::uint32_t> candidates, bool isLast);
    void clear();
    /// Whether the body's contacts must be found again.
    bool hasTurnedSharply(const Struck& body) const {
        return body.speedChange * group_.context.dt > tuning::kFastTravel * group_.bodies[body.body].minExtent;
    }

    /// These two grow until clear().
    std::vector<Record> records;
    std::vector<Struck> struck;
    ImpulseRecorder* recorder = nullptr;

private:
    enum class ImpactKind : std::uint8_t { None, Inelastic, Elastic };
    struct Budget {
        std::int64_t work;
        std::int64_t impacts;
    };
    static constexpr std::uint32_t kNotStruck = UINT32_MAX;

    ImpactKind kindAt(const ContactLane& contact, const LanePoint& point) const;
    ImpactKind kindOf(std::uint32_t index);
    double approachOf(std::uint32_t index);
    void enqueue(std::uint32_t contact);
    void buildCluster(std::uint32_t seed, bool mayGrow);
    void addContact(std::uint32_t index, bool withJoints);
    void addBody(BodyIndex index, bool withJoints);
    Struck& struckOf(BodyIndex body);
    double timeOfImpact(std::uint32_t index);
    /// Whether its points were found for velocities that have changed since. It then waits for the next pass.
    bool isOutdated(std::uint32_t index);
    void offsetToImpactTime(double seconds);
    void finishCluster();

    Group& group_;
    ImpactCluster cluster_;
    bool isLast_ = false;
    std::vector<Budget> budgets_; ///< For each island.
    std::deque<std::uint32_t> queue_;
    // These are all false or kNotStruck between uses.
    std::vector<bool> isQueued_;
    std::vector<bool> isContactInCluster_;
    std::vector<bool> isBodyInCluster_;
    std::vector<std::uint32_t> struckIndices_;
};

} // namespace topple::solver
