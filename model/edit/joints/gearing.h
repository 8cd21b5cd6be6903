#pragma once

#include "model/edit/draft.h"
#include "model/geometry/teeth.h"

namespace topple {

// A toothed gear or a rack is a body whose first shape has that outline. Its teeth hit other bodies, but not other
// teeth: a gear joint keeps them in mesh, exactly and at any speed.

std::optional<GearTeeth> gearTeethOf(const Body& body);
std::optional<RackTeeth> rackTeethOf(const Body& body);

/// A gear or a rack that is about to be added.
struct GearPlan {
    Body body;
    int teeth = 0;
    BodyId mate = kWorld;    ///< The gear or rack that it meshes with, if any.
    bool sharesAxle = false; ///< It is fixed to the mate instead.
};

/// A gear of about that centre and pitch radius. Near another gear or a rack it takes that one's module, and is moved
/// and turned into mesh. Otherwise it has the module that is given.
GearPlan planGear(const Draft& draft, Vec2 center, float radius, float module);
/// The same for a rack whose pitch line runs about between the two points.
GearPlan planRack(const Draft& draft, Vec2 from, Vec2 to, float module);

/// Adds the body with its pin or slider, and with the joint to its mate.
BodyId addPlanned(Draft& draft, GearPlan plan);

} // namespace topple
