#include "model/edit/arrange/copying.h"

#include "model/edit/arrange/organising.h"
#include "model/edit/arrange/prefabs.h"
#include "model/scene/structure.h"

#include <ranges>
#include <unordered_map>
#include <unordered_set>

namespace topple {
namespace {

/// Hands out collision groups that the scene does not use.
class FreshGroups {
public:
    explicit FreshGroups(const Scene& scene) {
        for (const Body& body : scene.bodies) {
            for (const Shape& shape : body.shapes)
                used_.insert(std::abs(std::int64_t(shape.group)));
        }
    }

    /// Shapes that shared a group share a new one of the same sign.
    void renew(Scene& part) {
        std::unordered_map<std::int32_t, std::int32_t> renewed{{0, 0}};
        for (Body body : Table<Body>(part.bodies)) {
            for (Shape& shape : body.shapes) {
                if (!renewed.contains(shape.group))
                    renewed[shape.group] = shape.group < 0 ? -take() : take();
                shape.group = renewed[shape.group];
            }
            part.bodies.put(std::move(body));
        }
    }

private:
    std::int32_t take() {
        while (used_.contains(++last_)) {
        }
        return last_;
    }

    std::unordered_set<std::int64_t> used_;
    std::int32_t last_ = 0;
};

/// Gives a pasted group a name of its own, and a pasted copy of a prefab a number of its own. A part of a group joins
/// that group, and a part of a copy is unlinked.
class FreshMetadata {
public:
    explicit FreshMetadata(const Scene& scene) : groups_(scene), prefabs_(prefabsOf(scene)) {}

    void renew(Scene& part) {
        const GroupNames own(part);
        std::map<std::string, std::string> names;
        const ItemRefs items = part.metadata.items();
        const std::map<std::string, PrefabCopies> pasted = prefabsOf(part);
        for (const ItemRef item : items) {
            part.metadata.change(item, [&](EditorMetadata& itemMetadata) {
                const std::string group = itemMetadata.group;
                if (!group.empty() && !names.contains(group))
                    names[group] = own.sizeOf(group) < groups_.sizeOf(group) ? group : groups_.take(group);
                itemMetadata.group = names[group];
                itemMetadata.prefab.name.clear();
            });
        }
        for (const auto& [name, copies] : pasted) {
            PrefabCopies& known = prefabs_[name];
            for (const auto& [old, parts] : copies) {
                if (!known.empty() &&
                    !std::ranges::equal(std::views::keys(known.begin()->second), std::views::keys(parts)))
                    continue;
                const int copy = known.empty() ? 1 : known.rbegin()->first + 1;
                for (const auto& [number, item] : known[copy] = parts) {
                    EditorMetadata itemMetadata = part.metadata.of(item);
                    itemMetadata.prefab = {name, copy, number, itemMetadata.prefab.pivot,
                                           itemMetadata.prefab.overrides};
                    part.metadata.set(item, itemMetadata);
                }
            }
        }
        for (const ItemRef item : items) {
            if (!part.metadata.of(item).isLinked())
                part.metadata.change(item, [](EditorMetadata& itemMetadata) { itemMetadata.prefab = {}; });
        }
    }

private:
    GroupNames groups_;
    std::map<std::string, PrefabCopies> prefabs_;
};

/// Gives a pasted item a name of its own. A part of a prefab keeps its name, by which scripts know it in every copy.
class FreshNames {
public:
    explicit FreshNames(const Scene& scene) {
        Kinds::forEach([&]<class Item>() { names_[kKindOf<Item>] = UniqueNames(ofKind<Item>(scene)); });
    }

    template <class Item>
    std::string of(const Item& original, const EditorMetadata& itemMetadata) {
        if (original.name.empty() || original.name == automaticNameOf(original))
            return {};
        if (itemMetadata.isLinked() || kept_.contains({kKindOf<Item>, original.name}))
            return original.name;
        std::string name = names_[kKindOf<Item>].take(original.name);
        if (name == original.name)
            kept_.emplace(kKindOf<Item>, name);
        return name;
    }

    /// Within one copy, items may share a name that is new to the scene, as the coins of an inserted level do.
    void beginCopy() { kept_.clear(); }

private:
    std::set<std::pair<ItemKind, std::string>> kept_;
    std::map<ItemKind, UniqueNames> names_;
};

/// Pictures that the scene has already are shared with it, and so keep their source.
Scene withKnownPictures(Scene part, const Scene& scene) {
    const std::vector<Picture> known = ofKind<Image>(part).empty() ? std::vector<Picture>() : picturesOf(scene);
    for (Image image : Table<Image>(ofKind<Image>(part))) {
        const auto same = std::ranges::lower_bound(known, image.picture.key, {}, &Picture::key);
        if (same != known.end() && same->key == image.picture.key && image.picture.source.empty())
            image.picture = *same;
        ofKind<Image>(part).put(std::move(image));
    }
    return part;
}

/// Adds copies under new ids. A reference follows its target's copy, and stays on a body that has none.
class Copier {
public:
    Copier(Draft& draft, const MetadataTable& metadata, FreshNames& names, Selected& added)
        : draft_(draft), metadata_(metadata), names_(names), added_(added) {}

    template <class Item>
    void addAll(const Table<Item>& table, const IdSet<Item>& wanted) {
        std::vector<const Item*> dependents;
        for (const Item& item : table) {
            if (!ownKindReferences(item).empty())
                dependents.push_back(&item);
            else if (wanted.contains(item.id))
                add(item);
        }
        for (const Item* item : dependents) {
            if (std::ranges::all_of(ownKindReferences(*item), [this](ItemRef ref) { return copies_.contains(ref); }))
                add(*item);
        }
    }

private:
    template <class Item>
    static ItemRefs ownKindReferences(const Item& item) {
        ItemRefs targets;
        forEachReference(item, [&](const PropertyInfo&, ItemRef target) {
            if (target.kind == kKindOf<Item>)
                targets.push_back(target);
        });
        return targets;
    }

    template <class Item>
    void add(const Item& original) {
        Item item = original;
        bool isFree = true;
        forEachReference(original, [&](const Property<Item>& property, ItemRef target) {
            isFree = false;
            if (const auto copy = copies_.find(target); copy != copies_.end())
                property.set(item, std::int64_t(copy->second.id));
        });
        item.name = names_.of(original, metadata_.of(original.id));
        const ItemRef copy = copies_[original.id] = draft_.add(std::move(item));
        draft_.scene.metadata.set(copy, metadata_.of(original.id));
        if (isFree)
            added_.add(copy);
    }

    Draft& draft_;
    const MetadataTable& metadata_;
    FreshNames& names_;
    Selected& added_;
    std::map<ItemRef, ItemRef> copies_;
};

/// Adds the items as the mapping leaves them.
void addMappedCopy(Draft& draft, const Scene& source, const Selected& items, const Mapping& mapping, FreshNames& names,
                   Selected& added) {
    Draft mapped(source, nullptr);
    applyMapping(mapped, items, mapping);
    for (const BodyId id : items.bodies)
        mapped.change(id, pinColor);
    Copier copier(draft, source.metadata, names, added);
    Kinds::forEach([&]<class Item>() { copier.addAll(ofKind<Item>(mapped.scene), ofKind<Item>(items)); });
}

bool hasRoomFor(Draft& draft, const Scene& part, std::size_t copies) {
    bool fits = true;
    Kinds::forEach([&]<class Item>() {
        if (ofKind<Item>(draft.scene).size() + ofKind<Item>(part).size() * copies > Traits<Item>::info.limit) {
            draft.refuse(Traits<Item>::info.limitText());
            fits = false;
        }
    });
    return fits;
}

} // namespace

Scene copyOf(const Draft& draft, const Selected& items) {
    Scene whole = draft.scene;
    OtherKinds::forEach([&]<class Item>() {
        for (const auto id : ofKind<Item>(items)) {
            Item item = *ofKind<Item>(whole).find(id);
            if (const BodyId carrier = carrierOf(item); !items.bodies.contains(carrier))
                rehome(item, draft.motionOf(carrier).pose(), kWorld, {});
            for (const Property<Item>& property : referencesOf<Item>()) {
                const Value target = property.get(item);
                if (property.optional && !property.emptyIsWorld && target != Value() &&
                    !items.contains({property.target, std::uint32_t(std::get<std::int64_t>(target))}))
                    property.set(item, {});
            }
            ofKind<Item>(whole).put(std::move(item));
        }
    });
    ItemRefs wanted = items.refs();
    for (const EmitterId id : ofKind<Emitter>(items))
        wanted.emplace_back(ofKind<Emitter>(whole).find(id)->templateId);
    Scene part = excerpt(whole, wanted);
    if (!ofKind<Emitter>(items).empty()) // A template comes along without its joints.
        part.joints = excerpt(whole, items.refs()).joints;
    // Built anew, so that walking it does not cross the gaps of all that was left out.
    Scene copy{.world = part.world, .layers = part.layers};
    Kinds::forEach([&]<class Item>() {
        for (Item item : ofKind<Item>(part)) {
            if constexpr (requires { item.start.position; })
                item.start = draft.motionOf(item.id);
            copy.metadata.set(item.id, part.metadata.of(item.id));
            ofKind<Item>(copy).put(std::move(item));
        }
    });
    return copy;
}

Selected paste(Draft& draft, const Scene& part, std::span<const Vec2> shifts) {
    Selected added;
    if (!hasRoomFor(draft, part, shifts.size()))
        return added;
    for (Strings& layers = draft.scene.layers; layers.size() < part.layers.size();)
        layers.push_back(part.layers[layers.size()]);
    FreshGroups groups(draft.scene);
    FreshMetadata metadata(draft.scene);
    FreshNames names(draft.scene);
    const Scene original = withKnownPictures(part, draft.scene);
    const Selected all = everythingIn(part);
    for (const Vec2 shift : shifts) {
        Scene copy = original;
        groups.renew(copy);
        metadata.renew(copy);
        names.beginCopy();
        addMappedCopy(draft, copy, all, {.shift = shift}, names, added);
    }
    return added;
}

Selected makeArray(Draft& draft, const std::set<BodyId>& bodies, int columns, int rows, Vec2 spacing) {
    const Scene part = copyOf(draft, {bodies});
    if (bodies.empty() || columns < 1 || rows < 1 || !hasRoomFor(draft, part, std::size_t(columns) * rows - 1))
        return {};
    Points shifts;
    for (int cell = 1; cell < columns * rows; ++cell) {
        const auto [row, column] = std::div(cell, columns);
        shifts.push_back({float(column) * spacing.x, float(row) * spacing.y});
    }
    return paste(draft, part, shifts);
}

Selected addMirrorImage(Draft& draft, const std::set<BodyId>& bodies) {
    Selected limb{.bodies = bodies};
    std::set<BodyId> trunk;
    for (const Joint& joint : draft.scene.joints) {
        if (bodies.contains(joint.bodyA) || bodies.contains(joint.bodyB)) {
            limb.joints.insert(joint.id);
            trunk.insert({joint.bodyA, joint.bodyB});
        }
    }
    changeRiders(draft, bodies, [&](const auto& item) { limb.add(item.id); });
    std::erase_if(trunk, [&](BodyId id) { return id == kWorld || bodies.contains(id); });
    const Vec2 pivot = trunk.empty() ? boundsOf(draft, bodies).high : boundsOf(draft, trunk).center();

    std::set<BodyId> involved = bodies;
    involved.insert(trunk.begin(), trunk.end());
    Scene source = copyOf(draft, {involved});
    if (trunk.empty())
        FreshGroups(draft.scene).renew(source);
    for (const ItemRef item : source.metadata.items())
        source.metadata.change(item, [](EditorMetadata& itemMetadata) { itemMetadata.prefab = {}; });
    FreshMetadata(draft.scene).renew(source);
    Selected added;
    FreshNames names(draft.scene);
    addMappedCopy(draft, source, limb, {.pivot = pivot, .factors = {-1, 1}}, names, added);
    return added;
}

} // namespace topple
