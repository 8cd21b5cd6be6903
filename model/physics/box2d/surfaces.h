#pragma once

#include "model/physics/box2d/box2d_world.h"

namespace topple {

/// Makes conveyors, one-way shapes and the ContactRules work. It listens to a world for as long as it lives, which is
/// one of Box2D's steps.
class SurfaceListener : public b2ContactListener {
public:
    SurfaceListener(Box2dWorld& world, const StepInput& input);
    SurfaceListener(const SurfaceListener&) = delete;
    SurfaceListener& operator=(const SurfaceListener&) = delete;
    ~SurfaceListener() override;

    void PreSolve(b2Contact* contact, const b2Manifold* old) override;

protected:
    Box2dWorld& world() const { return world_; }

private:
    void takeMaterial(b2Contact& contact) const;
    bool isOnAnotherStretch(b2Fixture* rider, b2Fixture* track, int child) const;

    Box2dWorld& world_;
    bool hasSurfaces_;
    const ContactRules* rules_;
};

/// Whether the two shapes are solid, and one of them is one-way or a track.
inline bool mayPassThrough(b2Contact& contact) {
    const Shape& a = shapeOf(contact.GetFixtureA());
    const Shape& b = shapeOf(contact.GetFixtureB());
    return (a.oneWay || b.oneWay || a.isTrack() || b.isTrack()) && !a.sensor && !b.sensor;
}

inline void takeSurfaceSpeed(b2Contact& contact) {
    contact.SetTangentSpeed(shapeOf(contact.GetFixtureA()).surfaceSpeed + shapeOf(contact.GetFixtureB()).surfaceSpeed);
}

} // namespace topple
