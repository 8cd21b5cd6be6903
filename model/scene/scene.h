#pragma once

#include "model/scene/body.h"
#include "model/scene/joint.h"
#include "model/scene/table.h"

#include <QStringList>

#include <span>

namespace topple {

inline constexpr std::size_t kMaxBodies = 250'000;
inline constexpr std::size_t kMaxJoints = 500'000;
inline constexpr std::size_t kMaxPlots = 256;
inline constexpr int kLayerCount = 32;

struct World {
    Vec2 gravity{0, -10};
    int stepsPerSecond = 60;
    int subSteps = 1;
    int velocityIterations = 8;
    int positionIterations = 3;
    bool allowSleep = true;
    bool continuous = true;
    bool warmStarting = true;
    Extras extras;

    bool operator==(const World&) const = default;
};

/// A number to plot: a reading or a number property of the world, a body or a joint.
struct Probe {
    enum class Subject : std::uint8_t { World, Body, Joint };

    Subject subject = Subject::World;
    std::uint32_t id = 0;
    QString key; ///< The key of one of quantitiesOf(subject).

    bool operator==(const Probe&) const = default;
};

/// How a scene is presented. It is saved, and has no effect on a run.
struct View {
    QString title;
    QString description;
    std::optional<Bounds> area; ///< What to show on opening, in place of everything.
    std::optional<BodyId> follow;
    std::vector<Probe> plots;

    bool operator==(const View&) const = default;
};

/// A design: all that the user made, start poses included. A value, and cheap to copy whatever its size.
struct Scene {
    World world;
    QStringList layers{"default"}; ///< Names of the filter bits, from the lowest.
    Table<Body> bodies;
    Table<Joint> joints;
    View view;
    std::vector<UnknownKey> unknown;

    bool operator==(const Scene&) const = default;

    /// The two bodies that a joint acts on. For a gear these are the second bodies of its joints.
    std::pair<BodyId, BodyId> bodiesOf(const Joint& joint) const;
    /// At rest at the origin for kWorld.
    Motion startOf(BodyId id) const;
    double timeAt(std::int64_t step) const { return double(step) / world.stepsPerSecond; }
};

/// For messages: the first few by name, and how many more there are.
QString describe(std::span<const BodyId> bodies, const Scene& scene);

/// What differs between two versions of a scene.
struct Patch {
    bool world = false;
    bool layers = false;
    bool view = false;
    std::vector<Change<Body>> bodies;
    std::vector<Change<Joint>> joints;

    bool affectsRun() const { return world || !bodies.empty() || !joints.empty(); }
    bool empty() const { return !affectsRun() && !layers && !view; }
};

/// Takes time in proportion to the result, if one scene was made by editing the other.
Patch patchBetween(const Scene& before, const Scene& after);

} // namespace topple
