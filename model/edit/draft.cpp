#include "model/edit/draft.h"

#include "model/scene/structure.h"

#include <array>

namespace topple {

Draft::Draft(Scene design, const WorldState* now, std::vector<Snapshot> named)
    : scene(std::move(design)), snapshots(std::move(named)), base_(scene), now_(now) {}

Motion Draft::shownMotionOf(const Body& body) const {
    const Motion* shown = belongsToMoment(body) ? now_->motionOf(body.id) : nullptr;
    return shown ? *shown : body.start;
}

Motion Draft::motionOf(BodyId id) const {
    const Body* body = scene.bodies.find(id);
    if (!body)
        return {};
    const auto changed = motions_.find(id);
    return changed == motions_.end() ? shownMotionOf(*body) : changed->second.appliedTo(shownMotionOf(*body));
}

void Draft::setMotion(BodyId id, const PartialMotion& motion) {
    const Body* body = scene.bodies.find(id);
    if (!body)
        return;
    if (!belongsToMoment(*body))
        change(id, [&](Body& changed) { changed.start = motion.appliedTo(changed.start); });
    else if (const Problems problems = problemsOf(motion.appliedTo({})); !problems.empty())
        refuse(problems.front().cause, describe(*body) + ", " + problems.front().place);
    else
        motions_[id].overlay(motion);
}

void Draft::store(ItemRef ref, Shape shape) {
    change(ref.body(), [&](Body& body) { body.shapes[ref.index] = std::move(shape); });
}

void Draft::store(ItemRef, Body body) {
    const Body& old = *scene.bodies.find(body.id);
    if (belongsToMoment(old) && !body.moves()) {
        const Motion present = motionOf(body.id);
        body.start = {present.position, present.angle};
        motions_.erase(body.id);
        fromRun_.insert(body.id);
    }
    const auto velocitiesOf = [](const Motion& motion) {
        return std::pair(motion.linearVelocity, motion.angularVelocity);
    };
    if (!old.start.awake && velocitiesOf(body.start) != velocitiesOf(old.start) &&
        velocitiesOf(body.start) != velocitiesOf({}))
        body.start.awake = true;
    scene.bodies.put(std::move(body));
}

void Draft::changeEveryShape(const std::function<void(Shape&)>& function) {
    for (const Body& each : Table<Body>(scene.bodies))
        change(each.id, [&](Body& body) { std::ranges::for_each(body.shapes, function); });
}

BodyId Draft::add(Body body) {
    return scene.bodies.add(std::move(body));
}

JointId Draft::add(Joint joint) {
    const auto [a, b] = scene.bodiesOf(joint);
    keepAssembled(std::array{a, b});
    return scene.joints.add(std::move(joint));
}

void Draft::remove(ItemRefs items) {
    std::ranges::sort(items, std::greater()); // Later shapes first, so that earlier ones keep their index.
    for (ItemRef& item : items) {
        if (item.kind == ItemKind::Shape && scene.contains(item)) {
            if (scene.bodies.find(item.body())->shapes.size() == 1)
                item = item.body();
            else
                change(item.body(), [&](Body& body) { body.shapes.erase(body.shapes.begin() + item.index); });
        }
        if (item.kind == ItemKind::Body)
            motions_.erase(item.body());
    }
    removeWithDependents(scene, items);
}

void Draft::keepAssembled(std::span<const BodyId> bodies) {
    if (now_)
        assemblySeeds_.insert(assemblySeeds_.end(), bodies.begin(), bodies.end());
}

void Draft::settleAssemblies() {
    if (assemblySeeds_.empty())
        return;
    for (const BodyId id : assemblyOf(scene, assemblySeeds_)) {
        const Motion present = motionOf(id);
        change(id, [&](Body& body) {
            body.start.position = present.position;
            body.start.angle = present.angle;
        });
    }
}

Edit Draft::finish() {
    settleAssemblies();
    Edit edit{scene, {}};
    for (const auto& [id, motion] : motions_)
        edit.motions.push_back({id, motion});
    return edit;
}

void Draft::setAsStart() {
    if (!now_)
        return;
    Moment present = now_->moment(1); // At step 0, pools would stay as they were drawn.
    std::erase_if(present.bodies, [this](const BodyMotion& body) { return !now_->motionOf(body.id); });
    const Scene before = std::exchange(scene, sceneAt(scene, present));
    Kinds::forEach([&]<class Item>() {
        for (const Change<Item>& change : ofKind<Item>(scene).changesSince(ofKind<Item>(before)))
            fromRun_.insert(change.id());
    });
}

void Draft::refuse(const std::string& cause, const std::string& place) {
    if (!refusal_)
        refusal_ = Problem{place, cause};
}

} // namespace topple
