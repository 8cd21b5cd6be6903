#pragma once

#include "model/physics/solver/joint_graph.h"

#include <deque>

namespace topple::solver {

/// Resolves the impacts that are due within a sub-step, at its start.
class Impacts {
public:
    /// Marks the bodies whose contacts must be found again as deflected, and returns whether there are any. The last
    /// pass of a sub-step skips impacts so fast that a body could rebound through something unseen.
    bool resolve(Contacts& contacts, SolverBodies& bodies, JointGraph& jointGraph, const StepContext& context,
                 bool isLast);

    ImpulseRecorder* recorder = nullptr;

private:
    enum class ImpactKind : std::uint8_t { None, Inelastic, Elastic };
    struct ClusterContact {
        std::uint32_t contact;
        Contact::Bias bias;
    };

    ImpactKind kindAt(const Contact& contact, const Contact::Point& point) const;
    ImpactKind kindOf(const Contact& contact) const;
    void listContactsOfBodies();
    std::span<const std::uint32_t> contactsOf(BodyIndex body) const;
    void enqueue(std::uint32_t contact);
    double approachOf(const Contact& contact) const;
    void buildCluster(std::uint32_t seed);
    void addContact(std::uint32_t index);
    void addBody(BodyIndex index, bool withIsland);
    void solveCluster();
    double timeOfImpact(const Contact& contact) const;
    void offsetToImpactTime(double seconds);
    bool finishCluster();

    Contacts* contacts_ = nullptr;
    SolverBodies* bodies_ = nullptr;
    JointGraph* jointGraph_ = nullptr;
    StepContext context_;
    bool isLast_ = false;
    std::int64_t workLeft_ = 0;

    std::vector<std::uint32_t> firstOfBody_; ///< Where each body's contacts begin in the next vector.
    std::vector<std::uint32_t> contactsByBody_;
    std::deque<std::uint32_t> queue_;
    std::vector<bool> isQueued_;

    struct ClusterBody {
        BodyIndex body;
        Vec velocity;
        double angularVelocity;
    };
    std::vector<ClusterContact> clusterContacts_;
    std::vector<ClusterBody> clusterBodies_;
    std::vector<JointIsland*> islands_;
    std::vector<bool> isContactInCluster_;
    std::vector<bool> isBodyInCluster_;
};

} // namespace topple::solver
