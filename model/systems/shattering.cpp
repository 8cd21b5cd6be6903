#include "model/systems/shattering.h"

#include "model/geometry/outline.h"
#include "model/physics/solver/base/union_find.h"
#include "model/run/run.h"
#include "model/scene/items/shape_geometry.h"
#include "model/scene/state/fracture.h"

namespace topple {
namespace {

struct Blow {
    BodyId other{};
    float impulse = 0;
};

/// The impulse that has slowed the body down in the last step.
float slowingOf(const Run& run, const Body& body) {
    const Vec2 change = run.engine().velocityChangeOf(body.id).linear;
    const Vec2 after = run.motionOf(body.id)->linearVelocity;
    return length(after) < length(after - change) ? length(change) * massOf(body).mass : 0;
}

/// The point of the body's edge that is nearest to the other body, in the world. A flat side gives its middle.
Vec2 placeOfBlow(const Run& run, BodyId id, BodyId other) {
    const Body& body = *run.scene().bodies.find(id);
    const Transform place = run.motionOf(id)->transform();
    const Transform otherPlace = run.motionOf(other)->transform();
    const float spacing = length(boundsOf(body, {}).size()) / 32;
    std::vector<std::pair<float, Vec2>> samples;
    for (const Shape& shape : body.shapes) {
        const Points outline = simplified(outlineOf(shape), spacing / 4, true);
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const Vec2 side = outline[(i + 1) % outline.size()] - outline[i];
            for (int k = 0; float(k) * spacing < length(side); ++k) {
                const Vec2 point = place.toWorld(outline[i] + normalized(side) * (float(k) * spacing));
                float gap = std::numeric_limits<float>::max();
                for (const Shape& of : run.scene().bodies.find(other)->shapes)
                    gap = of.sensor ? gap : std::min(gap, distanceToShape(of, otherPlace.toLocal(point)));
                samples.emplace_back(gap, point);
            }
        }
    }
    if (samples.empty())
        return place.origin;
    const float least = std::ranges::min(samples, {}, &std::pair<float, Vec2>::first).first;
    std::erase_if(samples, [&](const auto& sample) { return sample.first > least + spacing / 4; });
    Vec2 middle;
    for (const auto& [gap, point] : samples)
        middle += point / float(samples.size());
    return middle;
}

/// Whether the other body was thrown back from this one, and not stopped by something else as it slid along.
bool isThrownBack(const Run& run, BodyId id, const Body& other) {
    const Vec2 center = run.motionOf(other.id)->transform().toWorld(massOf(other).center);
    const Vec2 change = run.engine().velocityChangeOf(other.id).linear;
    return dot(normalized(change), normalized(center - placeOfBlow(run, id, other.id))) > 0.5F;
}

/// The hardest blow to each body that can break. A body that topples over makes no new contact, and
/// so no event. So the impulse that has stopped either of two touching bodies counts too.
std::map<BodyId, Blow> blowsOf(const Run& run, const StepEvents& events) {
    const std::set<BodyId>& brittle = run.engine().specialBodies().withStrength;
    std::map<std::pair<BodyId, BodyId>, float> touching;
    const auto add = [&](BodyId a, BodyId b, float impulse) {
        for (const auto& pair : {std::pair(a, b), {b, a}}) {
            if (brittle.contains(pair.first) && run.scene().bodies.contains(pair.second))
                touching[pair] = std::max(touching[pair], impulse);
        }
    };
    for (const ContactEvent& contact : events.contacts) {
        if (!contact.sensor)
            add(contact.a, contact.b, contact.impulse);
    }
    for (const Touch& touch : run.engine().touchesOf(brittle)) {
        if (!touch.isSensor())
            add(touch.a, touch.b, 0);
    }
    std::map<BodyId, Blow> blows;
    for (const auto& [pair, reported] : touching) {
        const Body& body = *run.scene().bodies.find(pair.first);
        const Body& other = *run.scene().bodies.find(pair.second);
        float impulse = std::max(reported, slowingOf(run, body));
        if (const float ofOther = slowingOf(run, other); ofOther > std::max(impulse, *body.shatterImpulse) &&
                                                         canShatter(run, body.id) && isThrownBack(run, body.id, other))
            impulse = ofOther;
        if (impulse > *body.shatterImpulse && impulse > blows[body.id].impulse)
            blows[body.id] = {other.id, impulse};
    }
    return blows;
}

/// Takes back a share of what the last step has done to velocities. The share is that of each breaking body, and holds
/// for all that touches it or is joined to it, directly or not. So momentum is kept, and no energy is gained.
void giveBack(Run& run, const StepEvents& events, const std::map<BodyId, float>& shares) {
    const Table<Body> bodies = run.scene().bodies;
    const auto isDynamic = [&](BodyId id) { return isPushable(bodies.find(id)); };
    const auto passesOn = [&](BodyId id) { return isDynamic(id) || shares.contains(id); };
    solver::UnionFind islands(bodies.slotCount());
    const auto link = [&](BodyId a, BodyId b) {
        if (passesOn(a) && passesOn(b))
            islands.unite(*bodies.slotOf(a), *bodies.slotOf(b));
    };
    std::set<BodyId> moving;
    for (const Body& body : bodies) {
        if (isDynamic(body.id) && run.motionOf(body.id)->awake)
            moving.insert(body.id);
    }
    for (const Touch& touch : run.engine().touchesOf(moving)) {
        if (!touch.isSensor())
            link(touch.a, touch.b);
    }
    for (const ContactEvent& contact : events.contacts) {
        if (!contact.sensor)
            link(contact.a, contact.b);
    }
    for (const Joint& joint : run.scene().joints)
        std::apply(link, run.scene().bodiesOf(joint));

    std::vector<float> shareOfIsland(bodies.slotCount());
    for (const auto& [id, share] : shares) {
        float& largest = shareOfIsland[islands.find(*bodies.slotOf(id))];
        largest = std::max(largest, share);
    }
    for (const BodyId id : moving) {
        const float share = shareOfIsland[islands.find(*bodies.slotOf(id))];
        if (const Velocity change = run.engine().velocityChangeOf(id); share > 0 && !std::isnan(change.angular)) {
            const Motion now = *run.motionOf(id);
            const Vec2 velocity = now.linearVelocity - change.linear * share;
            run.setMotion(id, {.velocityX = velocity.x,
                               .velocityY = velocity.y,
                               .angularVelocity = now.angularVelocity - change.angular * share});
        }
    }
}

/// The design's body that this one is, or is a copy or a fragment of.
const Body& originalOf(const Run& run, BodyId id) {
    return *run.design().bodies.find(run.population().originOf(id).templateId);
}

} // namespace

bool canShatter(const Run& run, BodyId id) {
    const Body* body = run.scene().bodies.find(id);
    return body && body->enabled && fragmentCountOf(*body, originalOf(run, id)) > 1;
}

std::vector<BodyId> shatter(Run& run, const std::map<BodyId, Vec2>& places) {
    std::vector<BodyId> wholes;
    std::vector<BodyId> pieces;
    for (const auto& [id, point] : places) {
        if (!canShatter(run, id))
            continue;
        const Body& body = *run.scene().bodies.find(id);
        const Motion whole = *run.motionOf(id);
        std::vector<Fragment> fragments = fragmentsOf(body, originalOf(run, id), whole.transform().toLocal(point),
                                                      std::uint64_t(run.step()) << 32 | number(id));
        shareJoints(fragments, id, run.scene(), [&run](JointId joint) { return run.engine().isBroken(joint); });
        const std::vector<BodyId> ids = run.spawnFragments(id, fragments, motionsOfFragments(fragments, body, whole));
        if (!ids.empty())
            wholes.push_back(id);
        pieces.insert(pieces.end(), ids.begin(), ids.end());
    }
    run.remove(wholes);
    for (const BodyId piece : pieces)
        run.note({RunEvent::Type::Spawn, number(piece)});
    return pieces;
}

bool Shattering::wantsContacts(const Run& run) const {
    return !run.engine().specialBodies().withStrength.empty();
}

// The engine has stopped the blow as if the body held. But a body that breaks passes on no more than its strength, so
// both sides get the rest of the blow back, and meet again as fragments.
std::optional<Halt> Shattering::afterStep(Run& run, const StepEvents& events) {
    if (!wantsContacts(run))
        return std::nullopt;
    std::map<BodyId, float> excesses;
    std::map<BodyId, Vec2> places;
    for (const auto& [id, blow] : blowsOf(run, events)) {
        if (canShatter(run, id)) {
            excesses[id] = 1 - *run.scene().bodies.find(id)->shatterImpulse / blow.impulse;
            places[id] = placeOfBlow(run, id, blow.other);
        }
    }
    if (!places.empty())
        giveBack(run, events, excesses);
    shatter(run, places);
    return std::nullopt;
}

} // namespace topple
