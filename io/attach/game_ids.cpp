#include "io/attach/game_ids.h"

#include "io/formats/merge/renumbering.h"
#include "model/scene/items/shape_geometry.h"

namespace topple {
namespace {

bool isSameGameItem(const Body& a, const Body& b) {
    const auto [one, other] = std::pair(boundsOf(a, Transform()), boundsOf(b, Transform()));
    return a.name == b.name && a.shapes.size() == b.shapes.size() && a.shapes.front().type == b.shapes.front().type &&
           distance(one.low, other.low) + distance(one.high, other.high) <= 1e-3F * distance(one.low, one.high);
}

bool isSameGameItem(const Joint& a, const Joint& b) {
    return std::tie(a.name, a.type, a.bodyA, a.bodyB) == std::tie(b.name, b.type, b.bodyA, b.bodyB);
}

} // namespace

template <class Item>
void GameIds::choose(const Item& item, const Table<Item>& recorded) {
    constexpr std::uint32_t kStride = 1'000'000;
    using Id = decltype(item.id);
    if (ids_.contains(item.id))
        return;
    const auto isFree = [&](Id id) {
        return !taken_.contains(id) && (!recorded.contains(id) || isSameGameItem(item, *recorded.find(id)));
    };
    std::uint32_t id = number(item.id);
    while (!isFree(Id{id}))
        id = id + kStride <= kMaxId ? id + kStride : id % kStride + 1;
    ids_[item.id] = id;
    taken_.insert(Id{id});
}

Scene GameIds::adopt(Scene part, const Scene& design) {
    NewIds changed;
    const auto note = [&](auto id) {
        if (ownOf(id) != id)
            changed[id] = number(ownOf(id));
    };
    for (const Body& body : part.bodies)
        choose(body, design.bodies), note(body.id);
    for (Joint joint : part.joints) {
        std::tie(joint.bodyA, joint.bodyB) = std::pair(ownOf(joint.bodyA), ownOf(joint.bodyB));
        choose(joint, design.joints), note(joint.id);
    }
    SceneFile file{std::move(part)};
    renumber(file, changed);
    return std::move(file.design);
}

std::map<BodyId, std::uint32_t> GameIds::bodiesOfGame() const {
    std::map<BodyId, std::uint32_t> bodies;
    for (const auto& [item, id] : ids_) {
        if (item.kind == ItemKind::Body)
            bodies[BodyId{id}] = number(item.body());
    }
    return bodies;
}

} // namespace topple
