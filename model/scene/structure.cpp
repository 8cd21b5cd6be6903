#include "model/scene/structure.h"

#include "model/core/text.h"

#include <set>
#include <unordered_set>

namespace topple {
namespace {

template <class Item>
void removeAlone(Scene& scene, decltype(Item::id) id) {
    if (ofKind<Item>(scene).contains(id))
        scene.metadata.set(id, {});
    ofKind<Item>(scene).remove(id);
}

} // namespace

void removeWithDependents(Scene& scene, const ItemRefs& items, const Table<Body>& templates) {
    for (const ItemRef ref : items)
        withKind<Kinds>(ref.kind, [&]<class Item>() { removeAlone<Item>(scene, ref.idOf<Item>()); });
    if (!items.empty())
        removeDangling(scene, templates);
}

void removeDangling(Scene& scene, const Table<Body>& templates) {
    Kinds::forEach([&]<class Item>() {
        const Table<Item>& table = ofKind<Item>(scene);
        // An item may refer to a later one of its own kind, so this goes on until nothing more is removed.
        for (std::size_t before = 0;
             !referencesOf<Item>().empty() && std::exchange(before, table.size()) != table.size();) {
            for (const Item& item : Table<Item>(table)) {
                forEachReference(item, [&](const PropertyInfo& property, ItemRef target) {
                    if (!scene.contains(target) && !(property.key == "template" && templates.contains(target.body())))
                        removeAlone<Item>(scene, item.id);
                });
            }
        }
    });
    if (scene.view.follow && !scene.bodies.contains(*scene.view.follow))
        scene.view.follow.reset();
    std::erase_if(scene.view.plots, [&](const Plot& plot) {
        return !scene.contains(plot.item) || (plot.against && !scene.contains(plot.against->item));
    });
}

Scene excerpt(const Scene& scene, const ItemRefs& items) {
    const std::set<ItemRef> kept(items.begin(), items.end());
    ItemRefs others;
    Kinds::forEach([&]<class Item>() {
        for (const Item& item : ofKind<Item>(scene)) {
            bool refers = false;
            forEachReference(item, [&](const PropertyInfo&, ItemRef) { refers = true; });
            if (!refers && !kept.contains(item.id))
                others.emplace_back(item.id);
        }
    });
    Scene part = scene;
    part.view = {};
    removeWithDependents(part, others);
    return part;
}

std::vector<JointId> jointsOf(BodyId body, const Scene& scene, std::size_t most) {
    std::vector<JointId> joints;
    for (auto joint = scene.joints.begin(); joint != scene.joints.end() && joints.size() < most; ++joint) {
        if (joint->bodyA == body || joint->bodyB == body)
            joints.push_back(joint->id);
    }
    return joints;
}

Neighbours neighboursOf(const Scene& scene) {
    Neighbours neighbours;
    for (const Joint& joint : scene.joints) {
        const auto [a, b] = scene.bodiesOf(joint);
        neighbours.emplace(a, b);
        neighbours.emplace(b, a);
    }
    return neighbours;
}

std::vector<BodyId> assemblyOf(const Scene& scene, std::span<const BodyId> seeds, const Neighbours& neighbours) {
    std::unordered_set<BodyId> seen;
    std::vector<BodyId> assembly;
    std::vector<BodyId> pending(seeds.begin(), seeds.end());
    while (!pending.empty()) {
        const Body* body = scene.bodies.find(pending.back());
        pending.pop_back();
        if (!body || !body->moves() || !seen.insert(body->id).second)
            continue;
        assembly.push_back(body->id);
        for (auto [next, end] = neighbours.equal_range(body->id); next != end; ++next)
            pending.push_back(next->second);
    }
    return assembly;
}

bool countsWholeTurns(const Joint& joint) {
    using enum JointType;
    return joint.type == Weld || joint.type == Prismatic || joint.type == Motor ||
           (joint.type == Revolute && joint.enableLimit);
}

std::string whyGearIsIdle(const Scene& scene, const Joint& gear) {
    for (const JointId id : {gear.joint1, gear.joint2}) {
        const Joint* joint = scene.joints.find(id);
        if (!joint)
            return fmt::format("joint {} does not exist", number(id));
        const Body* base = scene.bodies.find(joint->bodyA);
        const Body* driven = scene.bodies.find(joint->bodyB);
        if (!driven || driven->type != BodyType::Dynamic)
            return fmt::format("body B of {} is not dynamic", describe(*joint));
        if (!driven->enabled || (base && !base->enabled))
            return fmt::format("a body of {} is disabled", describe(*joint));
    }
    const auto [a, b] = scene.bodiesOf(gear);
    return a == b ? "both of its joints drive the same body" : std::string();
}

} // namespace topple
