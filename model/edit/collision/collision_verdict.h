#pragma once

#include "model/scene/scene.h"

namespace topple {

struct CollisionVerdict {
    bool collide = false;
    std::string sentence;
};

/// Whether two bodies of the scene push each other when they meet, and the reason in plain words.
CollisionVerdict collisionVerdict(const Scene& scene, const Body& first, const Body& second);

/// A sentence on the friction and restitution that act between two bodies that collide.
std::string materialsBetween(const Body& first, const Body& second);

} // namespace topple
