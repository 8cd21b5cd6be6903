#pragma once

#include "model/run/workspace.h"
#include "widgets/panels/values/value_text.h"

namespace topple {

enum class ItemKind : std::uint8_t { World, Body, Shape, Joint };

/// A body or a joint by its id, or a shape by its body's id and its index.
struct ItemRef {
    std::uint32_t id = 0;
    std::uint32_t index = 0;

    auto operator<=>(const ItemRef&) const = default;
    BodyId body() const { return BodyId{id}; }
    JointId joint() const { return JointId{id}; }
};

/// Which of a body's two motions is shown and edited.
enum class When : std::uint8_t { Now, Start };

/// What fields are read from. It is valid until the workspace changes.
struct FieldSource {
    FieldSource(const Workspace& workspace, When shown)
        : design(workspace.design()), now(*workspace.frame()->world), when(shown) {}

    Motion motionOf(const Body& body) const;

    const Scene& design;
    const WorldState& now;
    When when;
};

/// One column of a table or one editor of the inspector: a property, a coordinate of one, or a reading.
struct Field {
    ItemKind owner = ItemKind::World;
    QString key; ///< Such as "mass" or "position.x".
    QString label;
    /// Its declarations: one, or one for each set of types in which it has a different unit or range.
    std::vector<PropertyInfo> variants;
    bool live = false; ///< It changes as the scene runs.

    // These take only an item for which infoFor() finds a declaration.
    std::function<Value(const FieldSource&, ItemRef)> read;
    std::function<void(Draft&, ItemRef, const Value&, When)> write; ///< Null for a reading.
    /// If set: whether the value follows from others because nobody has given one.
    std::function<bool(const Scene&, ItemRef)> isAutomatic;
    /// If set: a condition, beyond its type, for an item to have the field.
    std::function<bool(const Scene&, ItemRef)> isPresent;

    Kind kind() const { return variants.front().kind; }
    /// Null if the item is gone, or does not have this field.
    const PropertyInfo* infoFor(const Scene& scene, ItemRef item) const;
    /// Empty where infoFor() is null.
    QString text(const FieldSource& source, ItemRef item, Digits digits) const;
    bool hasOneUnit() const;
    /// The label with the unit or units.
    QString heading() const;
};

/// Text for one field of one item.
struct FieldEntry {
    const Field* field = nullptr;
    ItemRef item;
    QString text;
};

/// Makes one undo step of them all, or returns why not and changes nothing. Passes over fields that an item lacks.
QString enterFields(Workspace& workspace, std::span<const FieldEntry> entries, When when);

/// The items of that kind that the selection stands for. There is always one world.
std::vector<ItemRef> selectedItemRefs(const Workspace& workspace, ItemKind kind);

/// How many bodies are selected, and their total mass. Empty if no body is selected.
QString selectedMassText(const Workspace& workspace);

} // namespace topple
