#pragma once

#include "model/edit/draft.h"
#include "model/scene/scene.h"

// Scenes that several tests and the benchmark share.

namespace topple::test {

Body bodyAt(Vec2 position, const Shape& shape, BodyType type = BodyType::Dynamic);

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
