#pragma once

#include "model/core/table.h"
#include "model/scene/editor_metadata.h"
#include "model/scene/kinds.h"

#include <QStringList>

#include <span>

namespace topple {

inline constexpr std::size_t kMaxPlots = 256;
inline constexpr std::size_t kMaxSlides = 256;
inline constexpr int kLayerCount = 32;
/// Of each of kViewScales.
inline constexpr float kLeastViewScale = 0.001F;
inline constexpr float kMostViewScale = 100'000;

/// A number to plot: a reading or a number property of the world or of an item.
struct Probe {
    ItemRef item;
    QString key; ///< That of a Field.

    bool operator==(const Probe&) const = default;
};

struct Plot : Probe {
    std::optional<Probe> against; ///< In place of time.

    bool operator==(const Plot&) const = default;
};

/// One stop of a talk.
struct Slide {
    QString file;     ///< Empty for the scene that holds the list. Relative to that only on disk.
    QString snapshot; ///< Empty for where the file opens.
    bool paused = false;

    bool operator==(const Slide&) const = default;
};

/// How a scene is presented. It is saved, and has no effect on a run.
struct View {
    QString title;
    QString description;
    std::optional<Bounds> area; ///< What to show on opening, in place of everything.
    std::optional<BodyId> follow;
    std::vector<Plot> plots;
    std::optional<float> grid;           ///< Metres between its lines. Without it they follow the zoom.
    std::optional<float> pixelsPerMetre; ///< The scale of the game that the scene is for.

    /// What a metre of arrow stands for. Without these they suit the bodies.
    std::optional<float> forceScale;
    std::optional<float> velocityScale;
    std::optional<float> accelerationScale;
    bool showsTension = false;
    std::vector<Slide> slides;

    bool operator==(const View&) const = default;
};

/// With their keys in files.
inline constexpr std::array<std::pair<std::string_view, std::optional<float> View::*>, 5> kViewScales{
    {{"grid", &View::grid},
     {"pixelsPerMetre", &View::pixelsPerMetre},
     {"forceScale", &View::forceScale},
     {"velocityScale", &View::velocityScale},
     {"accelerationScale", &View::accelerationScale}}};

/// A design: all that the user made, start poses included. A value, and cheap to copy whatever its size.
struct Scene {
    World world;
    QStringList layers{"default"}; ///< Names of the filter bits, from the lowest.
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
    QString nameOf(ItemRef ref) const;

    /// The body that the item rides on, or kWorld. The item must exist.
    BodyId carrierOf(ItemRef ref) const;
    /// Whether the flag is set for the item, or for the body that it rides on.
    bool hasFlag(ItemRef ref, bool EditorMetadata::* flag) const;
    /// The two bodies that a joint acts on. For a gear these are the second bodies of its joints.
    std::pair<BodyId, BodyId> bodiesOf(const Joint& joint) const;
    /// At rest at the origin for kWorld.
    Motion startOf(BodyId id) const;
    double timeAt(std::int64_t step) const { return double(step) / world.stepsPerSecond; }
};

/// For messages. A shape goes by its body. The item must exist.
QString describe(ItemRef ref, const Scene& scene);
/// For messages: the first few by name, and how many more there are.
QString describe(std::span<const BodyId> bodies, const Scene& scene);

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

    bool affectsRun() const;
    bool empty() const;
    /// Whether any item is gone.
    bool removes() const;
};

/// Takes time in proportion to the result, if one scene was made by editing the other.
Patch patchBetween(const Scene& before, const Scene& after);

} // namespace topple
