#pragma once

#include "io/formats/json/json.h"
#include "model/scene/scene.h"

#include <set>
#include <span>

namespace topple {

// What the keys that someone typed imply for those that they left out. Each function takes an item that has been read
// from that JSON.

/// Marks a body that is to stay asleep although it has a velocity, as a body with one does up to version 2.
inline constexpr std::string_view kStartsAsleepKey = "startsAsleep";

bool sleepsWithVelocity(const Body& body);

/// Makes the joint hold its bodies as they stand.
void completeJoint(Joint& joint, const Json& json, const Scene& scene);

/// The keys that the joint leaves out, and whose values follow from its bodies' places and weights.
std::set<std::string_view> keysImpliedByBodies(const Joint& joint, const Json& json, int fileVersion);

// From version 3 on, what is typed also gets the editor's defaults.

/// A sensor weighs nothing.
void applyEditorDefaults(Shape& shape, const Json& json);
/// A body with a path is kinematic, and one with a velocity is awake.
void applyEditorDefaults(Body& body, const Json& json);
/// A motor with a key is on, and a motor has the strength to move its load. The joints must be valid.
void applyEditorDefaults(Scene& scene, std::span<const std::pair<Json, JointId>> joints);

} // namespace topple
