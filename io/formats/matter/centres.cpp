#include "io/formats/matter/centres.h"

#include "io/formats/matter/matter_parts.h"
#include "model/edit/arrange/arranging.h"

namespace topple::matter {

Pose centreAtScale(const Body& body, double pixelsPerMetre) {
    Report unused;
    const Parts parts = partsOf(body, {pixelsPerMetre}, unused);
    return {parts.center, parts.angle};
}

Pose centreOf(const Body& body) {
    return centreAtScale(body, FormatOptions().pixelsPerMetre);
}

void centreOrigins(Draft& draft, const std::set<BodyId>& bodies) {
    std::map<BodyId, Pose> frames;
    for (const BodyId id : bodies) {
        const Body* body = draft.scene.bodies.find(id);
        if (const Pose centre = body ? centreOf(*body) : Pose(); centre != Pose())
            frames.emplace(id, centre);
    }
    if (!frames.empty())
        moveOrigins(draft, frames);
}

} // namespace topple::matter
