#pragma once

#include "model/core/table.h"
#include "model/core/text.h"
#include "model/scene/editor_metadata.h"
#include "model/scene/items/kinds.h"
#include "model/scene/view.h"

#include <map>
#include <span>

namespace topple {

inline constexpr int kLayerCount = 32;

/// A design: all that the user made, start poses included. A value, and cheap to copy whatever its size.
struct Scene {
    World world;
    Strings layers{"default"}; ///< Names of the filter bits, from the lowest.
    Table<Body> bodies;
    Table<Joint> joints;
    View view;
    std::vector<UnknownKey> unknown;
    OtherKinds::Tuple<Table> others; ///< Reached through ofKind().
    MetadataTable metadata;

    bool operator==(const Scene&) const = default;

    /// Null if there is none.
    template <class Item>
    const Item* find([[maybe_unused]] ItemRef ref) const {
        if constexpr (std::is_same_v<Item, World>) {
            return &world;
        } else if constexpr (std::is_same_v<Item, Shape>) {
            const Body* body = bodies.find(ref.body());
            return body && ref.index < body->shapes.size() ? &body->shapes[ref.index] : nullptr;
        } else {
            return ofKind<Item>(*this).find(ref.idOf<Item>());
        }
    }
    bool contains(ItemRef ref) const;
    /// Empty for the world, and for an item that has none or is not there.
    std::string nameOf(ItemRef ref) const;

    /// The body that the item rides on, or kWorld. The item must exist.
    BodyId carrierOf(ItemRef ref) const;
    /// Whether the flag is set for the item, or for the body that it rides on.
    bool hasFlag(ItemRef ref, bool EditorMetadata::* flag) const;
    /// The two bodies that a joint acts on. For a gear these are the second bodies of its joints.
    std::pair<BodyId, BodyId> bodiesOf(const Joint& joint) const;
    /// The body's start. kWorld is at rest at the origin.
    Motion startOf(BodyId id) const;
    double timeAt(std::int64_t step) const { return double(step) / world.stepsPerSecond; }
};

/// Names an item in messages, and a shape by its body. The item must exist.
std::string describe(ItemRef ref, const Scene& scene);
/// Names the first few bodies in messages, and counts the others.
std::string describe(std::span<const BodyId> bodies, const Scene& scene);

/// Whether the word stands in an enabled script, be it only in a comment.
bool scriptsMention(const Scene& scene, std::string_view word);

/// The different pictures that the scene's images show, in the order of their keys.
std::vector<Picture> picturesOf(const Scene& scene);

/// Backdrops stand under kWorld.
using ImagesByBody = std::map<BodyId, std::vector<const Image*>>;
ImagesByBody imagesByBody(const Scene& scene);

template <class Item>
using Changes = std::vector<Change<Item>>;

/// What differs between two versions of a scene.
struct Patch {
    bool world = false;
    bool layers = false;
    bool view = false;
    Changes<Body> bodies;
    Changes<Joint> joints;
    OtherKinds::Tuple<Changes> others;
    ItemRefs metadata;
    /// It changes a light gate, or else labels, images or metadata that a script may look at.
    bool isReadByRun = false;

    bool affectsRun() const;
    bool empty() const;
    /// Whether any item is gone.
    bool removes() const;
};

/// Takes time in proportion to the result, if one scene was made by editing the other.
Patch patchBetween(const Scene& before, const Scene& after);

} // namespace topple
