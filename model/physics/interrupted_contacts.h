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
    void clear() { pairs_.clear(); }

    /// Separates the pairs of which a body is gone or disabled.
    void separateAbsent(const Scene& scene, std::vector<ContactEvent>& events);
    /// Corrects the events that the back end has logged in the step after the edits, and forgets the pairs.
    void correct(const Scene& scene, const Backend& backend, std::vector<ContactEvent>& events);

    Bytes capture() const;
    /// Throws DamagedBytes.
    void restore(const Bytes& bytes);

private:
    void add(BodyId a, BodyId b, bool sensor);

    std::map<std::uint64_t, ContactEvent> pairs_; ///< The separation of each, by keyOfBodies().
};

} // namespace topple
