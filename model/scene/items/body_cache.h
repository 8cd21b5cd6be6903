#pragma once

#include "model/core/table.h"
#include "model/scene/items/body.h"

namespace topple {

/// Something worked out from each body of a table, and again only for those that an edit changes.
template <class Derived, Derived (*WorkOut)(const Body&)>
class BodyCache {
public:
    /// The values are listed by slot.
    using Values = std::shared_ptr<const std::vector<Derived>>;

    const Values& of(const Table<Body>& bodies) {
        if (values_ && bodies.sharesAllWith(bodies_) && bodies.slotCount() == values_->size())
            return values_;
        std::vector<Derived> values = values_ ? *values_ : std::vector<Derived>();
        values.resize(std::max(bodies.slotCount(), bodies_.slotCount()));
        for (const Change<Body>& change : bodies.changesSince(bodies_))
            values[change.slot] = change.after ? WorkOut(*change.after) : Derived{};
        values.resize(bodies.slotCount());
        bodies_ = bodies;
        return values_ = std::make_shared<const std::vector<Derived>>(std::move(values));
    }

private:
    Table<Body> bodies_;
    Values values_;
};

} // namespace topple
