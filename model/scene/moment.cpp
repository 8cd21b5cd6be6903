#include "model/scene/moment.h"

#include "model/scene/structure.h"

namespace topple {

Scene sceneAt(Scene design, const Moment& moment) {
    for (const auto& [id, motion] : moment.bodies) {
        const Body* found = design.bodies.find(id);
        if (!found || !found->moves())
            continue;
        Body body = *found;
        body.start = motion;
        design.bodies.put(std::move(body));
    }
    removeWithDependents(design, refsTo(moment.brokenJoints));
    return design;
}

} // namespace topple
