#pragma once

#include "model/physics/common/step_events.h"
#include "model/physics/solver/contact.h"

#include <unordered_set>

namespace topple::solver {

/// The pairs of bodies that a joint keeps from colliding. See keyOfBodies().
using JoinedPairs = std::unordered_set<std::uint64_t>;

/// All contacts, in the order of their keys.
class ContactList {
public:
    enum class Scope : std::uint8_t {
        All,
        Deflected, ///< Only the contacts of deflected bodies are found again.
    };
    struct Findings {
        std::vector<BodyIndex>
            sleepers; ///< Sleeping bodies that an active one has met. They have no contact with it yet.
        std::optional<BodyIndex> crowd; ///< A body amid too many overlaps. The list is then cut short.
    };

    /// Runs the narrow phase over the pairs of a broad phase that is up to date.
    Findings find(const SolverBodies& bodies, const BroadPhase& broadPhase, const JoinedPairs& joined,
                  const StepContext& context, Scope scope);
    /// Ends a sub-step: stores the warm-start forces, and reports the pairs of bodies that began or ceased to touch.
    /// The events may be null.
    void finish(const StepContext& context, std::vector<ContactEvent>* events);
    /// Sorts the contacts into active and dormant ones, after bodies have woken or fallen asleep.
    void partition(const SolverBodies& bodies);
    /// Drops the contacts of bodies that have lost their hulls, and those between static bodies.
    void dropOrphans(const SolverBodies& bodies);

    Contacts active;
    Contacts dormant; ///< Neither body of these is active.

private:
    Contacts previous_;
};

} // namespace topple::solver
