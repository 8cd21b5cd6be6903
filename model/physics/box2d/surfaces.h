#pragma once

#include "model/physics/box2d/box2d_world.h"

namespace topple {

/// Makes conveyors and one-way shapes work. It listens to a world for as long as it lives, which is one of Box2D's
/// steps.
class SurfaceListener : public b2ContactListener {
public:
    SurfaceListener(b2World& world, bool hasSurfaces);
    SurfaceListener(const SurfaceListener&) = delete;
    SurfaceListener& operator=(const SurfaceListener&) = delete;
    ~SurfaceListener() override;

    void PreSolve(b2Contact* contact, const b2Manifold* old) override;

private:
    b2World& world_;
    bool hasSurfaces_;
};

inline void takeSurfaceSpeed(b2Contact& contact) {
    contact.SetTangentSpeed(shapeOf(contact.GetFixtureA()).surfaceSpeed + shapeOf(contact.GetFixtureB()).surfaceSpeed);
}

} // namespace topple
