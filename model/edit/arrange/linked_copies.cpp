#include "model/edit/arrange/linked_copies.h"

#include "model/edit/arrange/merging.h"
#include "model/edit/arrange/overrides.h"
#include "model/edit/arrange/prefabs.h"
#include "model/edit/arrange/transforming.h"

#include <ranges>

namespace topple {
namespace {

/// Moving a copy leaves this much rounding in the places of its parts within it.
float slackAt(const Pose& frame) {
    return 2e-5F + 2e-6F * (length(frame.position) + std::abs(frame.angle));
}

bool isSamePose(const Pose& a, const Pose& b) {
    return distance(a.position, b.position) <= 10 * slackAt(a) && std::abs(a.angle - b.angle) <= slackAt(a);
}

/// Moves all that the item has in the world's frame by the pose.
template <class Item>
Item movedBy(Item item, const Pose& pose) {
    if (carrierOf(item) == kWorld)
        Traits<Item>::transform(item, {.shift = pose.position, .turn = pose.angle});
    return item;
}

Body movedBy(Body body, const Pose& pose) {
    for (Vec2& point : body.path.points)
        point = (pose * Pose{point}).position;
    return body;
}

/// Gives the item what each copy has for itself.
template <class Item>
void keepOwn(Item& item, const Item& own) {
    item.id = own.id;
    item.name = own.name;
    if constexpr (requires { item.start.position; }) {
        item.start = own.start;
        item.path.points = own.path.points;
    }
}

/// One copy that a draft has touched, before and after.
class EditedCopy {
public:
    EditedCopy(Draft& draft, const PrefabParts& before, const PrefabParts& after)
        : draft_(draft), parts_(after), frameBefore_(frameOf(draft.base(), before)) {
        const bool ran =
            std::ranges::any_of(std::views::values(after), [&](ItemRef item) { return draft.isFromRun(item); });
        settleFrame(ran);
        if (ran) // What lies in the world's frame has stayed there, which is no edit within the copy.
            frameBefore_ = frame_;
        slack_ = frame_ == frameBefore_ ? 0 : 10 * std::max(slackAt(frameBefore_), slackAt(frame_));
        for (const auto& [part, item] : before) {
            if (!draft.scene.contains(item) && !draft.isFromRun(item))
                removed_.push_back(part);
        }
        for (const auto& entry : after) {
            const ItemRef ref = entry.second;
            withKind<Kinds>(ref.kind, [&]<class Item>() {
                const Item* old = draft.base().find<Item>(ref);
                if (!old || isShifted(ref) ||
                    differ(movedBy(*old, frameBefore_.inverse()),
                           movedBy(*draft.scene.find<Item>(ref), frame_.inverse())))
                    changed_.push_back(ref);
            });
        }
        std::ranges::sort(changed_); // An item refers only to those before it.
    }

    bool hasChanges() const { return !changed_.empty() || !removed_.empty(); }

    /// Makes overrides of what the draft has changed.
    void keepChanges() const {
        for (const ItemRef ref : changed_) {
            OverrideKeys keys = overridesOf(linkOf(ref));
            withKind<Kinds>(ref.kind, [&]<class Item>() {
                if (const Item* old = draft_.base().find<Item>(ref))
                    keys.merge(keysThatDiffer(movedBy(*old, frameBefore_.inverse()),
                                              movedBy(*draft_.scene.find<Item>(ref), frame_.inverse()), slack_));
            });
            if (isShifted(ref))
                keys.insert(kPlaceOverride);
            setOverrides(draft_.scene.metadata, ref, keys);
        }
    }

    /// Adds the items that are to be removed to the list.
    void passOn(PrefabParts target, ItemRefs& spare) const {
        const Pose frame = frameOf(draft_.scene, target);
        const EditorMetadata itemMetadata = draft_.scene.metadata.of(anchorOf(draft_.scene, target)->id);
        for (const ItemRef ref : changed_)
            withKind<Kinds>(ref.kind, [&]<class Item>() { passOn<Item>(ref, target, frame, itemMetadata); });
        for (const int part : removed_) {
            if (target.contains(part))
                spare.push_back(target.at(part));
        }
    }

private:
    const PrefabLink& linkOf(ItemRef item) const { return draft_.scene.metadata.of(item).prefab; }
    const Pose& pivotBefore(ItemRef item) const { return draft_.base().metadata.of(item).prefab.pivot; }
    bool isShifted(ItemRef item) const { return linkOf(item).pivot != pivotBefore(item) && !draft_.isFromRun(item); }

    /// The copy has moved if all its bodies have moved as one. Otherwise some have moved within it; but where a run has
    /// moved every one, the pivot goes along with the first.
    void settleFrame(bool ran) {
        std::map<BodyId, Pose> frames;
        for (const auto& [part, item] : parts_) {
            if (item.kind == ItemKind::Body)
                frames[item.body()] = draft_.scene.startOf(item.body()).pose() * linkOf(item).pivot;
        }
        const auto countAt = [&](const Pose& frame) {
            return std::ranges::count_if(std::views::values(frames),
                                         [&](const Pose& own) { return isSamePose(own, frame); });
        };
        frame_ = frameOf(draft_.scene, parts_);
        if (countAt(frame_) == std::ssize(frames))
            return;
        frame_ = frameBefore_;
        if (const Body& first = *anchorOf(draft_.scene, parts_); ran && countAt(frameBefore_) == 0)
            frame_.position += first.start.position - draft_.base().startOf(first.id).position;
        for (const auto& [id, own] : frames) {
            const Pose pivot = draft_.scene.startOf(id).pose().inverse() * frame_;
            if (!isSamePose(own, frame_))
                draft_.scene.metadata.change(id,
                                             [&](EditorMetadata& itemMetadata) { itemMetadata.prefab.pivot = pivot; });
        }
    }

    template <class Item>
    bool differ(Item was, const Item& is) const {
        keepOwn(was, is);
        if constexpr (HasShapes<Item>) {
            if (was.shapes.size() == is.shapes.size() && mergedShapes(was.shapes, was.shapes, is.shapes) == was.shapes)
                was.shapes = is.shapes; // At most the numbers of its collision groups differ.
        }
        for (const Property<Item>& property : propertiesOf<Item>()) {
            if (const Value value = property.get(is); isNear(property.get(was), value, slack_))
                property.set(was, value);
        }
        return was != is;
    }

    /// Another copy's item with the edit, which is merged within the frames of the copies. `edited` refers to the parts
    /// of that copy.
    template <class Item>
    Item withEdit(const Item& own, const Pose& frame, ItemRef ref, const Item& edited) const {
        const Item after = movedBy(edited, frame_.inverse());
        const Item* old = draft_.base().find<Item>(ref);
        const Item ownWithin = movedBy(own, frame.inverse());
        Item before = old ? movedBy(*old, frameBefore_.inverse()) : ownWithin;
        for (const Property<Item>& property : referencesOf<Item>()) {
            if (property.get(before) == property.get(*draft_.scene.find<Item>(ref)))
                property.set(before, property.get(after));
        }
        const Item merged = mergedItem(ownWithin, before, after, slack_);
        Item result = movedBy(merged, frame);
        for (const Property<Item>& property : propertiesOf<Item>()) { // The way there and back rounds its values.
            if (property.get(merged) == property.get(ownWithin) &&
                isNear(property.get(result), property.get(own), 10 * slackAt(frame)))
                property.set(result, property.get(own));
        }
        keepOwn(result, own);
        return result;
    }

    /// The pivot of another copy's body, once that has made the same move as this copy's.
    Pose movedPivot(ItemRef ref, const Pose& own) const {
        const Pose& was = pivotBefore(ref);
        const Pose& is = linkOf(ref).pivot;
        const Body* old = draft_.base().bodies.find(ref.body());
        if (!old || isSamePose(own, was))
            return is;
        if (old->shapes != draft_.scene.bodies.find(ref.body())->shapes) // Its origin has moved among its shapes.
            return is * was.inverse() * own;
        const Pose place = own.inverse();
        return Pose{place.position + is.inverse().position - was.inverse().position, place.angle + was.angle - is.angle}
            .inverse();
    }

    template <class Item>
    void passOn(ItemRef ref, PrefabParts& target, const Pose& frame, const EditorMetadata& targetMetadata) const {
        const PrefabLink link = linkOf(ref);
        const Item original = *draft_.scene.find<Item>(ref);
        Item item = original;
        bool fits = true;
        forEachReference(original, [&](const Property<Item>& property, ItemRef other) {
            if (linkOf(other).name != link.name || linkOf(other).copy != link.copy)
                return;
            const auto twin = target.find(linkOf(other).part);
            fits &= twin != target.end() && twin->second.kind == other.kind;
            if (fits)
                property.set(item, std::int64_t(twin->second.id));
        });
        const auto twin = target.find(link.part);
        if (!fits || (twin != target.end() && twin->second.kind != ref.kind))
            return;
        const bool isNew = twin == target.end();
        OverrideKeys kept = isNew ? OverrideKeys() : overridesOf(linkOf(twin->second));
        kept.merge(overridesOf(link));
        kept.merge(overridesOf(draft_.base().metadata.of(ref).prefab)); // One that is being reverted is no edit.
        if (isNew) {
            EditorMetadata itemMetadata = draft_.scene.metadata.of(ref);
            itemMetadata.group = targetMetadata.group;
            itemMetadata.prefab.copy = targetMetadata.prefab.copy;
            target[link.part] = ofKind<Item>(draft_.scene).add(movedBy(std::move(item), frame * frame_.inverse()));
            draft_.scene.metadata.set(target[link.part], itemMetadata);
        } else {
            const Item own = *draft_.scene.find<Item>(twin->second);
            Item edited = withEdit(own, frame, ref, item);
            copyValues(edited, own, kept);
            ofKind<Item>(draft_.scene).put(std::move(edited));
        }
        if (const ItemRef own = target.at(link.part);
            ref.kind == ItemKind::Body && (isNew || (isShifted(ref) && !kept.contains(kPlaceOverride)))) {
            const Pose pivot = isNew ? link.pivot : movedPivot(ref, linkOf(own).pivot);
            const Pose start = frame * pivot.inverse();
            draft_.change(own.body(), [&](Body& body) {
                std::tie(body.start.position, body.start.angle) = std::tie(start.position, start.angle);
            });
            draft_.scene.metadata.change(own, [&](EditorMetadata& itemMetadata) { itemMetadata.prefab.pivot = pivot; });
        }
    }

    Draft& draft_;
    const PrefabParts& parts_;
    Pose frameBefore_;
    Pose frame_;
    float slack_ = 0;
    ItemRefs changed_;
    std::vector<int> removed_;
};

using CopyName = std::pair<std::string, int>;

/// The copy that a new item refers to, if it refers to one and to nothing else.
template <class Item>
std::optional<ItemRef> linkedHostOf(const Item& item, const Scene& scene) {
    std::set<CopyName> copies;
    ItemRef host;
    forEachReference(item, [&](const PropertyInfo&, ItemRef target) {
        const PrefabLink& link = scene.metadata.of(host = target).prefab;
        copies.emplace(link.name, link.copy);
    });
    return copies.size() == 1 && !copies.begin()->first.empty() ? std::optional(host) : std::nullopt;
}

/// Returns the copies that the draft has touched.
std::set<CopyName> adoptNewParts(Draft& draft) {
    MetadataTable& metadata = draft.scene.metadata;
    std::set<CopyName> touched;
    std::optional<int> lastPart;
    const auto newPart = [&] {
        for (const ItemRef item : lastPart ? ItemRefs() : metadata.items())
            lastPart = std::max(lastPart.value_or(0), metadata.of(item).prefab.part);
        return ++*lastPart;
    };
    Kinds::forEach([&]<class Item>() {
        for (const Change<Item>& change : ofKind<Item>(draft.scene).changesSince(ofKind<Item>(draft.base()))) {
            const bool isLoose = !change.before && !draft.makesOverrides && !metadata.of(change.id()).isLinked();
            if (const auto host = isLoose ? linkedHostOf(*change.after, draft.scene) : std::nullopt) {
                const EditorMetadata theirs = metadata.of(*host);
                metadata.change(change.id(), [&](EditorMetadata& itemMetadata) {
                    itemMetadata.group = theirs.group;
                    itemMetadata.prefab = {theirs.prefab.name, theirs.prefab.copy, newPart()};
                });
            }
            if (const PrefabLink& link = (change.after ? metadata : draft.base().metadata).of(change.id()).prefab;
                !link.name.empty())
                touched.emplace(link.name, link.copy);
        }
    });
    return touched;
}

} // namespace

void updateLinkedCopies(Draft& draft) {
    const std::set<CopyName> touched = adoptNewParts(draft);
    if (touched.empty())
        return;
    std::map<std::string, PrefabCopies> before = prefabsOf(draft.base());
    std::map<std::string, PrefabCopies> after = prefabsOf(draft.scene);
    std::map<std::string, EditedCopy> sources;
    std::set<CopyName> changed;
    for (const auto& [name, copy] : touched) {
        if (!before[name].contains(copy) || !after[name].contains(copy))
            continue;
        if (EditedCopy source(draft, before[name][copy], after[name][copy]); source.hasChanges()) {
            changed.emplace(name, copy);
            draft.makesOverrides ? source.keepChanges() : void(sources.try_emplace(name, std::move(source)));
        }
    }
    ItemRefs spare;
    for (const auto& [name, source] : sources) {
        for (const auto& [copy, parts] : after[name]) {
            if (before[name].contains(copy) && !changed.contains({name, copy}))
                source.passOn(parts, spare);
        }
    }
    draft.remove(spare);
}

void revertOverride(Draft& draft, ItemRef part, const std::string& key) {
    const PrefabLink link = draft.scene.metadata.of(part).prefab;
    OverrideKeys kept = overridesOf(link);
    PrefabCopies copies = prefabsOf(draft.scene)[link.name];
    if (!copies.contains(link.copy))
        return;
    const Pose frame = frameOf(draft.scene, copies[link.copy]);
    for (const std::string& each : key.empty() ? kept : OverrideKeys{key}) {
        kept.erase(each);
        const auto hasUsualValue = [&](const auto& copy) {
            const auto twin = copy.second.find(link.part);
            return twin != copy.second.end() && twin->second.kind == part.kind &&
                   !overridesOf(draft.scene.metadata.of(twin->second).prefab).contains(each);
        };
        const auto model = std::ranges::find_if(copies, hasUsualValue);
        if (model == copies.end())
            continue;
        const ItemRef twin = model->second.at(link.part);
        withKind<Kinds>(part.kind, [&]<class Item>() {
            const Item usual =
                movedBy(*draft.scene.find<Item>(twin), frame * frameOf(draft.scene, model->second).inverse());
            draft.change<Item>(part, [&](Item& item) { copyValues(item, usual, {each}); });
        });
        if (each == kPlaceOverride && part.kind == ItemKind::Body) {
            const Pose pivot = draft.scene.metadata.of(twin).prefab.pivot;
            const Pose start = frame * pivot.inverse();
            draft.change(part.body(), [&](Body& body) {
                std::tie(body.start.position, body.start.angle) = std::tie(start.position, start.angle);
            });
            draft.scene.metadata.change(part, [&](EditorMetadata& own) { own.prefab.pivot = pivot; });
        }
    }
    setOverrides(draft.scene.metadata, part, kept);
    draft.makesOverrides = false;
}

} // namespace topple
