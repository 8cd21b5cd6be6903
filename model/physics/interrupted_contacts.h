#pragma once

#include "model/core/bytes.h"
#include "model/physics/common/backend.h"

#include <map>

namespace topple {

/// The pairs of bodies that touched when an edit rebuilt or removed one of them, or when the back end was replaced. A
/// back end may forget such a contact without an event. This class sees to it that each pair still begins once and
/// separates once.
class InterruptedContacts {
public:
    /// Must be called before the back end hears of the edit.
    void add(std::span<const Touch> touches);
    bool empty() const { return pairs_.empty(); }

    /// Separates the pairs of which a body is gone or disabled.
    void separateAbsent(const Scene& scene, std::vector<ContactEvent>& events);
    /// These two enclose a step that logs its contacts, and correct its events.
    void beginStep(Backend& backend, std::vector<ContactEvent>& events);
    void endStep(const Backend& backend, std::vector<ContactEvent>& events);

    Bytes capture() const;
    /// Throws DamagedBytes.
    void restore(const Bytes& bytes);

private:
    struct Pair {
        ContactEvent separation;
        bool sleeps = false; ///< It slept when the step began, so the back end may not have looked at it.
    };

    void add(BodyId a, BodyId b, bool sensor);

    std::map<std::uint64_t, Pair> pairs_; ///< By keyOfBodies().
};

} // namespace topple
