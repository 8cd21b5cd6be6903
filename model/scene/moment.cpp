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
    const Scene original = design;
    ImagesByBody images = moment.born.empty() ? ImagesByBody() : imagesByBody(original);
    for (const BornBody& born : moment.born) {
        if (const Body* pattern = design.bodies.find(born.birth.pattern);
            pattern && design.bodies.size() < kMaxBodies) {
            Body body = *pattern;
            body.start = born.motion;
            body.enabled = true;
            const BodyId id = design.bodies.add(std::move(body));
            design.filings.set(id, {.order = design.filings.of(born.birth.pattern).order});
            for (const Image* worn : images[born.birth.pattern]) {
                if (ofKind<Image>(design).size() == Traits<Image>::info.limit)
                    break;
                Image image = *worn;
                image.body = id;
                const Filing& filing = original.filings.of(image.id);
                design.filings.set(ofKind<Image>(design).add(std::move(image)),
                                   {.hidden = filing.hidden, .order = filing.order});
            }
        }
    }
    removeWithDependents(design, refsTo(moment.brokenJoints));
    removeWithDependents(design, refsTo(moment.removed));
    removeDangling(design); // A run's scene may have an emitter whose template has left.
    return design;
}

} // namespace topple
