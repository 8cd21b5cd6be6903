#pragma once

#include "model/physics/common/step_events.h"
#include "model/physics/solver/contact.h"

#include <unordered_set>

namespace topple::solver {

/// Of bodies that a joint keeps from colliding. See keyOfBodies().
using JoinedPairs = std::unordered_set<std::uint64_t>;

/// All contacts, in the order of their keys.
class ContactList {
public:
    enum class Scope : std::uint8_t {
        All,
        Struck, ///< The others stay as they are.
    };
    struct Findings {
        std::vector<MoverIndex> sleepers; ///< Those that something awake has met. They have no contact with it yet.
        std::optional<MoverIndex>
            crowd; ///< In the midst of more overlaps than can be solved. The list is then cut short.
    };

    /// From placed hulls whose pairs are up to date.
    Findings find(const Movers& movers, const Neighbours& neighbours, const JoinedPairs& joined, const Tick& tick,
                  Scope scope);
    /// Ends a sub-step. The events may be null.
    void finish(const Tick& tick, std::vector<ContactEvent>* events);
    /// After movers have woken or fallen asleep.
    void sortOut(const Movers& movers);
    /// After bodies have gone.
    void dropOrphans(const Movers& movers);

    Contacts active;
    Contacts dormant; ///< Of movers of which neither is active.

private:
    Contacts previous_;
};

} // namespace topple::solver
