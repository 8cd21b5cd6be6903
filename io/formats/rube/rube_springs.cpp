#include "io/formats/rube/rube_format.h"
#include "model/scene/items/mass.h"

namespace topple::rube {
namespace {

/// Returns the ratio of Topple's frequency to the file's, which is also that of the damping ratios.
double springFactor(const Joint& joint, const Scene& scene) {
    if (joint.frequency == 0 || (joint.type != JointType::Distance && joint.type != JointType::Wheel))
        return 1;
    const Transform placeA = scene.startOf(joint.bodyA).transform();
    const Vec2 endA = placeA.toWorld(joint.anchorA);
    const Vec2 endB = scene.startOf(joint.bodyB).transform().toWorld(joint.anchorB);
    const Vec2 along = normalized(joint.type == JointType::Wheel ? placeA.rotate(joint.axis) : endB - endA);
    double shifting = 0;
    double turning = 0;
    for (const BodyId id : {joint.bodyA, joint.bodyB}) {
        const Body* body = scene.bodies.find(id);
        if (!body || body->type != BodyType::Dynamic)
            continue;
        const MassData mass = massOf(*body);
        // The force acts along a line through B's anchor.
        const double lever = cross(endB - body->start.transform().toWorld(mass.center), along);
        shifting += 1.0 / mass.mass;
        turning += mass.inertia > 0 && !body->fixedRotation ? lever * lever / mass.inertia : 0;
    }
    return shifting > 0 ? std::sqrt(shifting / (shifting + turning)) : 1;
}

void scaleSpring(Joint& joint, double factor) {
    joint.frequency = float(joint.frequency * factor);
    joint.dampingRatio = float(joint.dampingRatio * factor);
}

} // namespace

void retuneSpringFromFile(Joint& joint, const Scene& scene) {
    scaleSpring(joint, springFactor(joint, scene));
}

void retuneSpringForFile(Joint& joint, const Scene& scene) {
    scaleSpring(joint, 1 / springFactor(joint, scene));
}

} // namespace topple::rube
