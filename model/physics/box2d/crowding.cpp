#include "model/physics/box2d/crowding.h"

#include "model/physics/box2d/assertion_guard.h"
#include "model/physics/box2d/box2d_world.h"
#include "model/physics/box2d/internals.h"
#include "model/physics/common/tuning.h"

namespace topple {
namespace {

constexpr double kCrowdCost = double(tuning::kCrowdSize) * tuning::kCrowdSize * tuning::kCrowdSize;

struct NeighbourSearch {
    const b2BroadPhase& broadPhase;
    b2Fixture* queried = nullptr;
    double weight = 0;
    std::vector<b2Body*> found;

    b2Fixture* fixtureOf(int32 proxy) const {
        return static_cast<b2FixtureProxy*>(broadPhase.GetUserData(proxy))->fixture;
    }

    void run(int32 proxy) {
        queried = fixtureOf(proxy);
        weight = 0;
        found.clear();
        broadPhase.Query(this, broadPhase.GetFatAABB(proxy));
    }

    bool QueryCallback(int32 proxy) {
        b2Fixture* other = fixtureOf(proxy);
        const bool dynamic =
            other->GetBody()->GetType() == b2_dynamicBody || queried->GetBody()->GetType() == b2_dynamicBody;
        const bool collides =
            dynamic && other->GetBody() != queried->GetBody() && filtersCollide(shapeOf(other), shapeOf(queried));
        weight += collides ? 1 : tuning::kWeightOfFilteredPair;
        found.push_back(other->GetBody());
        return true;
    }
};

bool isInCrowd(const b2Body& body) {
    int contacts = 0;
    for (const b2ContactEdge* edge = body.GetContactList(); edge && contacts < tuning::kCrowdSize; edge = edge->next)
        ++contacts;
    return contacts == tuning::kCrowdSize;
}

} // namespace

std::vector<b2Body*> crowdAhead(b2World& world) {
    if (!internals::newContactsFlagOf(world))
        return {};
    NeighbourSearch search{world.GetContactManager().m_broadPhase};
    double budget = kCrowdCost + tuning::kCostPerProxy * world.GetProxyCount();
    std::vector<bool> counted(internals::treeOf(world).nodes.size());
    for (const int32 proxy : internals::moveBufferOf(world)) {
        if (proxy < 0 || counted[proxy])
            continue;
        counted[proxy] = true;
        search.run(proxy);
        budget -= search.weight * std::min<double>(search.weight, tuning::kCrowdSize);
        if (budget < 0)
            return search.found;
    }
    return {};
}

void CrowdWatch::beginStep() {
    densePairs_ = 0;
    middle_ = nullptr;
}

void CrowdWatch::notePair(b2Body& a, b2Body& b) {
    const b2World& world = *a.GetWorld();
    if (world.GetContactCount() < tuning::kCrowdSize * tuning::kCrowdSize / 2)
        return;
    densePairs_ += isInCrowd(a) && isInCrowd(b);
    if (densePairs_ > tuning::kMaxDensePairs ||
        world.GetContactCount() > tuning::kMaxContacts + tuning::kContactsPerProxy * world.GetProxyCount()) {
        middle_ = &a;
        abandonGuardedStep();
    }
}

std::vector<b2Body*> CrowdWatch::crowd() const {
    if (!middle_)
        return {};
    std::vector<b2Body*> bodies{middle_};
    for (const b2ContactEdge* edge = middle_->GetContactList(); edge; edge = edge->next)
        bodies.push_back(edge->other);
    return bodies;
}

} // namespace topple
