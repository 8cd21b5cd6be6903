#include "io/formats/merge/renumbering.h"

#include "model/edit/arrange/prefabs.h"

#include <ranges>
#include <set>

namespace topple {
namespace {

class IdMap {
public:
    explicit IdMap(NewIds ids = {}) : ids_(std::move(ids)) {}

    const NewIds& ids() const { return ids_; }
    void add(ItemRef from, std::uint32_t to) { ids_[from] = to; }

    ItemRef of(ItemRef item) const {
        const auto found = ids_.find(item);
        return found == ids_.end() ? item : ItemRef(item.kind, found->second);
    }

    template <IsId Id>
    void apply(Id& id) const {
        id = Id{of(id).id};
    }

    template <class Item>
    Item appliedTo(const Item& original) const {
        Item item = original;
        apply(item.id);
        forEachReference(original, [&](const Property<Item>& property, ItemRef target) {
            property.set(item, std::int64_t(of(target).id));
        });
        return item;
    }

    /// A script's variables hold an item as {"$body": 12}.
    JsonValue appliedToVariables(const JsonValue& value) const {
        JsonArray elements = value.elements();
        JsonObject members = value.members();
        for (JsonValue& element : elements)
            element = appliedToVariables(element);
        for (auto& entry : members) {
            entry.second = appliedToVariables(entry.second);
            Kinds::forEach([&]<class Item>() {
                if (const auto id = entry.second.integer();
                    id && entry.first == std::string("$") + Traits<Item>::info.one)
                    entry.second = of({kKindOf<Item>, std::uint32_t(*id)}).id;
            });
        }
        return value.isArray() ? JsonValue(elements) : value.isObject() ? JsonValue(members) : value;
    }

    Moment appliedToMoment(Moment moment) const {
        for (BodyMotion& body : moment.bodies)
            apply(body.id);
        for (BodyId& id : moment.removed)
            apply(id);
        for (JointId& id : moment.brokenJoints)
            apply(id);
        for (SpawnedBody& spawned : moment.spawned) {
            apply(spawned.spawnInfo.templateId);
            if (spawned.spawnInfo.emitter)
                apply(*spawned.spawnInfo.emitter);
            for (JointEnd& end :
                 spawned.spawnInfo.fragment ? std::span(spawned.spawnInfo.fragment->joints) : std::span<JointEnd>())
                apply(end.joint);
        }
        for (LiquidMotion& liquid : moment.liquids)
            apply(liquid.id);
        for (SpawnedJoint& joint : moment.spawnedJoints)
            joint.stuck ? (apply(joint.stuck->first), apply(joint.stuck->second)) : apply(joint.templateId);
        moment.scripts = appliedToVariables(moment.scripts).members();
        JsonArray variables = JsonValue(moment.scripts)["variables"].elements();
        for (JsonValue& ofScript : variables) {
            JsonObject members = ofScript.members();
            members["id"] = of(ScriptId(ofScript["id"].integer().value_or(0))).id;
            ofScript = members;
        }
        if (!variables.empty())
            moment.scripts["variables"] = variables;
        return moment;
    }

    Scene appliedToScene(const Scene& original) const {
        Scene scene = original;
        scene.metadata = {};
        Kinds::forEach([&]<class Item>() {
            ofKind<Item>(scene) = {};
            for (const Item& item : ofKind<Item>(original)) {
                ofKind<Item>(scene).put(appliedTo(item));
                scene.metadata.set(of(item.id), original.metadata.of(item.id));
            }
        });
        if (scene.view.follow)
            apply(*scene.view.follow);
        for (Plot& plot : scene.view.plots) {
            plot.item = of(plot.item);
            if (plot.against)
                plot.against->item = of(plot.against->item);
        }
        return scene;
    }

private:
    NewIds ids_;
};

IdMap idsThatClash(const Scene& base, const Scene& ours, const Scene& theirs, Strings& notes) {
    IdMap map;
    Kinds::forEach([&]<class Item>() {
        using Id = decltype(Item::id);
        std::uint32_t next = 0;
        for (const Scene* scene : {&base, &ours, &theirs}) {
            for (const Item& item : ofKind<Item>(*scene))
                next = std::max(next, number(item.id));
        }
        for (const Item& item : ofKind<Item>(theirs)) {
            const Item* rival = base.contains(item.id) ? nullptr : ours.find<Item>(item.id);
            if (!rival || (*rival == map.appliedTo(item) && ours.metadata.of(item.id) == theirs.metadata.of(item.id)))
                continue;
            do {
                next = next % kMaxId + 1;
            } while (base.contains(Id{next}) || ours.contains(Id{next}) || theirs.contains(Id{next}));
            map.add(item.id, next);
            notes.push_back(
                fmt::format("their {} is now {} {}", describe(item.id, theirs), Traits<Item>::info.singular(), next));
        }
    });
    return map;
}

/// Gives another key to each set of theirs that is new, and that ours has too with other members. The function returns
/// the key to try after one that is taken.
template <class Key>
std::map<Key, Key> keysThatClash(const std::array<std::map<Key, std::set<ItemRef>>, 3>& sets, const auto& nextAfter) {
    const auto& [base, ours, theirs] = sets;
    std::map<Key, Key> renamed;
    std::set<Key> taken;
    for (const auto& [key, members] : theirs) {
        if (base.contains(key) || !ours.contains(key) || ours.at(key) == members)
            continue;
        Key fresh = key;
        while (base.contains(fresh) || ours.contains(fresh) || theirs.contains(fresh) || !taken.insert(fresh).second)
            fresh = nextAfter(fresh);
        renamed[key] = fresh;
    }
    return renamed;
}

/// The first function gives the key of the set that an item's metadata puts it in, and the second changes that.
template <class Key>
void separateSets(const Scene& base, const Scene& ours, Scene& theirs, Key (*keyOf)(const EditorMetadata&),
                  void (*setKey)(EditorMetadata&, const Key&), Key (*nextAfter)(const Key&)) {
    std::array<std::map<Key, std::set<ItemRef>>, 3> sets;
    for (std::size_t side = 0; const Scene* scene : {&base, &ours, &std::as_const(theirs)}) {
        for (const ItemRef item : scene->metadata.items())
            sets[side][keyOf(scene->metadata.of(item))].insert(item);
        sets[side++].erase(keyOf({}));
    }
    for (const auto& entry : keysThatClash(sets, nextAfter)) {
        for (const ItemRef item : sets[2].at(entry.first))
            theirs.metadata.change(item, [&](EditorMetadata& own) { setKey(own, entry.second); });
    }
}

void separateMetadata(const Scene& base, const Scene& ours, Scene& theirs) {
    using Numbered = std::pair<std::string, int>;
    const auto nextNumber = [](const Numbered& key) { return Numbered(key.first, key.second % int(kMaxId) + 1); };
    separateSets<std::string>(
        base, ours, theirs, [](const EditorMetadata& own) { return own.group; },
        [](EditorMetadata& own, const std::string& name) { own.group = name; },
        [](const std::string& name) {
            const std::size_t digits = name.find_last_not_of("0123456789") + 1;
            const bool isNumbered = digits < name.size() && name.size() - digits < 9;
            return isNumbered ? name.substr(0, digits) + std::to_string(std::stoi(name.substr(digits)) + 1)
                              : name + " 2";
        });
    separateSets<Numbered>(
        base, ours, theirs, [](const EditorMetadata& own) { return Numbered(own.prefab.name, own.prefab.copy); },
        [](EditorMetadata& own, const Numbered& key) { own.prefab.copy = key.second; }, nextNumber);
    // Two branches that place the same new prefab have the same parts, so only the parts of an older one can clash.
    const std::map<std::string, PrefabCopies> older = prefabsOf(base);
    Scene parted = theirs;
    separateSets<Numbered>(
        base, ours, parted, [](const EditorMetadata& own) { return Numbered(own.prefab.name, own.prefab.part); },
        [](EditorMetadata& own, const Numbered& key) { own.prefab.part = key.second; }, nextNumber);
    for (const ItemRef item : parted.metadata.changesSince(theirs.metadata)) {
        if (older.contains(parted.metadata.of(item).prefab.name))
            theirs.metadata.set(item, parted.metadata.of(item));
    }
}

/// A number that someone typed for bodies that were there already is left alone.
void separateCollisionGroups(const Scene& base, const Scene& ours, Scene& theirs) {
    std::array<std::map<std::int32_t, std::set<ItemRef>>, 3> sets;
    for (std::size_t side = 0; const Scene* scene : {&base, &ours, &std::as_const(theirs)}) {
        for (const Body& body : scene->bodies) {
            for (const Shape& shape : body.shapes)
                sets[side][shape.group].insert(body.id);
        }
        sets[side++].erase(0);
    }
    const auto nextAfter = [](std::int32_t group) { return group % 1'000'000'000 + (group < 0 ? -1 : 1); };
    for (const auto& [group, fresh] : keysThatClash(sets, nextAfter)) {
        if (std::ranges::any_of(sets[2].at(group), [&](ItemRef body) { return base.contains(body); }))
            continue;
        for (const ItemRef member : sets[2].at(group)) {
            Body body = *theirs.bodies.find(member.body());
            for (Shape& shape : body.shapes)
                shape.group = shape.group == group ? fresh : shape.group;
            theirs.bodies.put(std::move(body));
        }
    }
}

} // namespace

void renumber(SceneFile& file, const NewIds& ids) {
    if (ids.empty())
        return;
    const IdMap map(ids);
    file.design = map.appliedToScene(file.design);
    if (file.moment)
        file.moment = map.appliedToMoment(*file.moment);
    for (Snapshot& snapshot : file.snapshots)
        snapshot.moment = std::make_shared<const Moment>(map.appliedToMoment(*snapshot.moment));
}

void renumberClashes(const Scene& base, const Scene& ours, MergeInput& theirs, Strings& notes) {
    theirs.renumber(idsThatClash(base, ours, theirs.design(), notes).ids());
    separateMetadata(base, ours, theirs.file.design);
    separateCollisionGroups(base, ours, theirs.file.design);
}

} // namespace topple
