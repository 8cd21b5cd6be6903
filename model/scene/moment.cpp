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
    for (const BornBody& born : moment.born) {
        if (const Body* pattern = design.bodies.find(born.birth.pattern);
            pattern && design.bodies.size() < kMaxBodies) {
            Body body = *pattern;
            body.start = born.motion;
            body.enabled = true;
            design.bodies.add(std::move(body));
        }
    }
    removeWithDependents(design, refsTo(moment.brokenJoints));
    removeWithDependents(design, refsTo(moment.removed));
    return design;
}

} // namespace topple
