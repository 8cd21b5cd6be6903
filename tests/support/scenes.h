#pragma once

#include "model/edit/draft.h"
#include "model/scene/scene.h"

// Scenes that several tests and the benchmark share.

namespace topple::test {

Body bodyAt(Vec2 position, const Shape& shape, BodyType type = BodyType::Dynamic);
Shape withSurface(Shape shape, float friction, float restitution = 0);
/// A box from one point to the other.
Body barBetween(Vec2 from, Vec2 to, float thickness);
/// Joins two bodies as they stand, at a point of the world.
Joint pinAt(const Scene& scene, BodyId a, BodyId b, Vec2 point);
/// Adds a bar along each side of the line, pinned to the one before and the first to the world. Returns the last.
BodyId addLinks(Scene& scene, const Points& line, float thickness);
/// The line in which equal links hang at rest from the point and from one as high. The end links have that slope.
Points catenary(Vec2 from, int links, float link, float slope);

/// Body 1 is a static floor whose top is at y = 0.
Scene sceneWithFloor(float width = 100);
/// A leaning tower that falls.
Scene collapsingPile(int boxes = 30);
Scene pyramidScene(int rows);
/// A kinematic drum, 20 m across, turning at 0.5 rad/s with boxes of 0.4 m.
Scene tumblerScene(int boxes);
/// Circles, boxes, capsules and polygons falling on a floor, the first ones joined in pairs.
Scene mixedScene(int bodies, int joints);
/// Circles and boxes of 0.5 m in 136 columns, above one edge.
Scene fallingScene(int bodies);
/// Grains of 2 to 4 cm, in a column above a tub of which they fill the lower part. In auto accuracy.
Scene grainScene(int grains, unsigned seed = 1);
/// A pile whose step takes many seconds.
Scene slowScene();
/// Two bodies whose weld flings body 3 out of the world in the second step.
Scene explodingScene();
/// A strip 10 cm wide that winds outwards.
Points spiralOutline(int points, int pointsPerTurn);
/// Every shape, and one joint of each type with its limits, motor and spring on. Joint 3 gears joints 1 and 2, which
/// join bodies 2 to 3 and 4 to 5.
Scene everyJointScene();
/// Adds one of each thing that acts: forces, a path, surfaces, an emitter, bounds and a script that uses all it can.
Scene withEveryActor(Scene scene);

/// Sets a property, or refuses the draft if it cannot take the value. For a body's motion this sets the start.
template <class Item>
void setOrRefuse(Draft& draft, Item& item, const Property<Item>& property, const Value& value) {
    if (const std::string cause = property.refusal(value); !cause.empty())
        draft.refuse(cause, property.label);
    else
        property.set(item, value);
}

} // namespace topple::test
