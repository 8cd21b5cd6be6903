#pragma once

#include "model/scene/scene.h"

#include <map>
#include <set>

namespace topple {

/// An index of the enabled bodies by name. Following a table takes time in proportion to what has changed.
class BodiesByName {
public:
    /// The result lives until the next call.
    const std::set<BodyId>& find(const std::string& name, const Table<Body>& bodies) {
        const Changes<Body> changes = bodies.changesSince(known_);
        for (const Change<Body>& change : changes) {
            if (change.before)
                remove(*change.before);
        }
        for (const Change<Body>& change : changes) {
            if (change.after && change.after->enabled)
                ids_[change.after->name].insert(change.id());
        }
        known_ = bodies;
        const auto found = ids_.find(name);
        return found == ids_.end() ? none_ : found->second;
    }

private:
    void remove(const Body& body) {
        if (const auto found = ids_.find(body.name);
            found != ids_.end() && found->second.erase(body.id) > 0 && found->second.empty())
            ids_.erase(found);
    }

    Table<Body> known_;
    std::map<std::string, std::set<BodyId>> ids_;
    std::set<BodyId> none_;
};

} // namespace topple
