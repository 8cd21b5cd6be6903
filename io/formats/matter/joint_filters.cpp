#include "io/formats/matter/matter_format.h"

#include <bit>
#include <map>
#include <set>

namespace topple::matter {
namespace {

/// One body of each pair gets an unused layer, which every other body hits as it hit the old ones, but for those that
/// it is joined to. That is exact. Once layers run out, assemblies get a negative group each.
class JoinedBodySeparator {
public:
    JoinedBodySeparator(Scene& scene, Report& report) : scene_(scene), report_(report) {
        for (const Body& body : scene.bodies) {
            for (const Shape& shape : body.shapes) {
                freeLayers_ &= ~shape.category;
                groups_.insert(shape.group);
            }
        }
        for (const Joint& joint : scene.joints)
            notePair(joint);
    }

    void run() {
        // In a group with the ground, all of an assembly would fall through it.
        for (const auto& [id, others] : apart_) {
            if (!isDynamic(id) && freeLayers_ != 0)
                giveLayer(id);
        }
        for (const auto& [id, others] : apart_) {
            if (isDynamic(id) && !seen_.contains(id))
                separate(assemblyFrom(id));
        }
        if (!layers_.empty())
            applyLayers();
        for (const auto& [id, others] : apart_) {
            if (std::ranges::any_of(
                    others, [&, id = id](BodyId other) { return filtersCollide(filterOf(id), filterOf(other)); }))
                report_.add(describe(*scene_.bodies.find(id)),
                            "collides in Matter.js with a body that it is joined to");
        }
    }

private:
    const Shape& filterOf(BodyId id) const { return scene_.bodies.find(id)->shapes.front(); }
    bool isDynamic(BodyId id) const { return scene_.bodies.find(id)->type == BodyType::Dynamic; }

    void notePair(const Joint& joint) {
        const auto [a, b] = scene_.bodiesOf(joint);
        const auto isSolid = [this](BodyId id) { return id != kWorld && !scene_.bodies.find(id)->shapes.empty(); };
        if (!joint.collideConnected && a != b && isSolid(a) && isSolid(b) && (isDynamic(a) || isDynamic(b)) &&
            filtersCollide(filterOf(a), filterOf(b))) {
            apart_[a].insert(b);
            apart_[b].insert(a);
        }
    }

    std::vector<BodyId> assemblyFrom(BodyId first) {
        std::vector<BodyId> members{first};
        seen_.insert(first);
        for (std::size_t i = 0; i < members.size(); ++i) {
            for (const BodyId other : apart_.at(members[i])) {
                if (isDynamic(other) && seen_.insert(other).second)
                    members.push_back(other);
            }
        }
        return members;
    }

    void separate(std::vector<BodyId> members) {
        std::ranges::stable_sort(members, std::greater(), [this](BodyId id) { return apart_.at(id).size(); });
        std::set<BodyId> hubs;
        for (const BodyId id : members) {
            if (std::ranges::any_of(apart_.at(id),
                                    [&](BodyId other) { return !layers_.contains(other) && !hubs.contains(other); }))
                hubs.insert(id);
        }
        if (std::ssize(hubs) > std::popcount(freeLayers_))
            return giveGroup(members);
        for (const BodyId id : hubs)
            giveLayer(id);
    }

    /// Takes the highest free layer, away from the layers that a game would add.
    void giveLayer(BodyId id) {
        freeLayers_ &= ~(layers_[id] = std::bit_floor(freeLayers_));
        report_.addMinor(describe(*scene_.bodies.find(id)),
                         "has a collision category of its own, which the bodies joined to it do not hit");
    }

    void giveGroup(const std::vector<BodyId>& members) {
        while (!groups_.insert(--lastGroup_).second) {
        }
        for (const BodyId id : members) {
            Body body = *scene_.bodies.find(id);
            if (body.shapes.front().group == 0)
                body.shapes.front().group = lastGroup_;
            scene_.bodies.put(std::move(body));
        }
        if (members.size() > 2)
            report_.add(
                describe(*scene_.bodies.find(members.front())),
                "no two bodies of its assembly collide, as Matter.js has too few categories to tell them apart");
    }

    void applyLayers() {
        const Table<Body> before = scene_.bodies;
        for (Body body : before) {
            if (body.shapes.empty())
                continue;
            const Shape old = body.shapes.front();
            Shape& filter = body.shapes.front();
            for (const auto& [hub, layer] : layers_) {
                const bool hits =
                    (old.mask & before.find(hub)->shapes.front().category) != 0 && !apart_.at(hub).contains(body.id);
                filter.mask = hits ? filter.mask | layer : filter.mask & ~layer;
                filter.category = hub == body.id ? layer : filter.category;
            }
            scene_.bodies.put(std::move(body));
        }
    }

    Scene& scene_;
    Report& report_;
    std::map<BodyId, std::set<BodyId>> apart_;
    std::set<BodyId> seen_;
    std::map<BodyId, std::uint32_t> layers_;
    std::uint32_t freeLayers_ = 0x7FFFFFFF; ///< The highest bit is JavaScript's sign.
    std::set<std::int32_t> groups_;
    std::int32_t lastGroup_ = 0;
};

} // namespace

void separateJoinedBodies(Scene& scene, Report& report) {
    JoinedBodySeparator(scene, report).run();
}

} // namespace topple::matter
