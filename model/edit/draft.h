#pragma once

#include "model/edit/edit.h"
#include "model/scene/properties/property.h"
#include "model/scene/state/world_state.h"
#include "model/scene/validation.h"

#include <functional>
#include <map>
#include <set>

namespace topple {

/// An edit being put together. It knows which changes belong to the design and which to the moment, and changes
/// nothing until a Document commits it.
class Draft {
public:
    /// `now` is the state on screen, which must outlive the draft; null stands for step 0.
    Draft(Scene design, const WorldState* now, std::vector<Snapshot> named = {});

    /// Change these freely. The functions below add the rules of time.
    Scene scene;
    std::vector<Snapshot> snapshots;
    /// What is changed in a copy of a prefab becomes its override, and is not passed on to the other copies.
    bool makesOverrides = false;

    /// The design that the changes are counted from.
    const Scene& base() const { return base_; }
    /// Drops the changes to the design, and goes on from an earlier one.
    void restartFrom(const Scene& design) { scene = base_ = design; }

    /// Where the body is now, this draft's changes included. At rest at the origin for kWorld.
    Motion motionOf(BodyId id) const;
    /// Changes the start at step 0 and for a static body, else the moment.
    void setMotion(BodyId id, const PartialMotion& motion);

    /// Calls function(Item&) on a copy and stores it. Does nothing if there is no such item. A body that turns static
    /// stays where it is now, and one that is given a velocity to start with wakes.
    template <class Item, class Function>
    void change(ItemRef ref, const Function& function) {
        const Item* found = scene.find<Item>(ref);
        if (!found)
            return;
        Item item = *found;
        function(item);
        store(ref, std::move(item));
    }

    template <IsId Id, class Function>
    void change(Id id, const Function& function) {
        change<std::tuple_element_t<std::size_t(kKindOf<Id>), ItemTypes::Tuple<std::type_identity_t>>>(id, function);
    }

    void changeEveryShape(const std::function<void(Shape&)>& function);

    /// The body gets a new id, and starts where its `start` says.
    BodyId add(Body body);
    /// The joint gets a new id. Mid-run, the assembly that it joins gets its present pose as its start.
    JointId add(Joint joint);
    /// An item of another kind only gets a new id.
    template <HasId Item>
    auto add(Item item) {
        return ofKind<Item>(scene).add(std::move(item));
    }
    /// Takes all that refers to them too. A body goes with its last shape.
    void remove(ItemRefs items);
    /// Makes the present pose of these bodies and all that are joined to them their start, so that joints made or
    /// moved mid-run also fit after a Reset.
    void keepAssembled(std::span<const BodyId> bodies);
    /// Copies the whole moment into the design. Lost bodies keep their start.
    void setAsStart();
    /// Whether it was the run, and no edit, that gave the item a new start or removed it.
    bool isFromRun(ItemRef item) const { return fromRun_.contains(item); }

    /// Makes the commit fail with this reason. The first one counts.
    void refuse(const std::string& cause, const std::string& place = {});
    const std::optional<Problem>& refusal() const { return refusal_; }
    /// Returns the changes as a run takes them, for a caller without a Document. They are not validated.
    Edit finish();

private:
    friend class Document;

    template <class Item>
    void store(ItemRef, Item item) {
        ofKind<Item>(scene).put(std::move(item));
    }
    void store(ItemRef, World world) { scene.world = std::move(world); }
    void store(ItemRef ref, Shape shape);
    void store(ItemRef, Body body);
    bool belongsToMoment(const Body& body) const { return now_ && body.moves(); }
    Motion shownMotionOf(const Body& body) const;
    void settleAssemblies();

    Scene base_;
    const WorldState* now_;
    std::map<BodyId, PartialMotion> motions_;
    std::vector<BodyId> assemblySeeds_;
    std::set<ItemRef> fromRun_;
    std::optional<Problem> refusal_;
};

} // namespace topple
