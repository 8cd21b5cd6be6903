#include "model/physics/box2d/kinematic_sensors.h"

#include "model/physics/box2d/internals.h"

namespace topple {
namespace {

struct SensorSearch {
    b2World& world;
    b2FixtureProxy& own;

    bool QueryCallback(int32 proxy) const {
        auto& other = *static_cast<b2FixtureProxy*>(world.GetContactManager().m_broadPhase.GetUserData(proxy));
        if (other.fixture->GetBody()->GetType() != b2_dynamicBody &&
            (own.fixture->IsSensor() || other.fixture->IsSensor()))
            internals::addPair(world, own, other);
        return true;
    }
};

} // namespace

void pairKinematicSensors(Box2dWorld& world) {
    const b2BroadPhase& broadPhase = world.b2.GetContactManager().m_broadPhase;
    for (b2Body* body : world.bodies) {
        if (!body || body->GetType() != b2_kinematicBody || !body->IsAwake())
            continue;
        for (b2Fixture* fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
            for (b2FixtureProxy& proxy : internals::proxiesOf(*fixture)) {
                const SensorSearch search{world.b2, proxy};
                broadPhase.Query(&search, broadPhase.GetFatAABB(proxy.proxyId));
            }
        }
    }
}

} // namespace topple
