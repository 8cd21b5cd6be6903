#pragma once

#include "model/edit/draft.h"

#include <functional>

namespace topple {

/// Which of a body's two motions is shown and edited.
enum class When : std::uint8_t { Now, Start };

/// What fields are read from.
struct FieldSource {
    const Scene& design;
    const WorldState& now;
    When when = When::Now;

    Motion motionOf(const Body& body) const;
};

/// A value of an item, read and set by name: a property, a coordinate of one, or a reading such as its speed. Tables,
/// the inspector and plots are made of these.
struct Field {
    ItemKind owner = ItemKind::World;
    QString key; ///< Such as "mass" or "position.x".
    QString label;
    /// Its declarations: one, or one for each set of types in which it has a different unit or range.
    std::vector<PropertyInfo> variants;
    bool live = false; ///< It changes as the scene runs.

    // These take only an item for which declarationFor() finds one.
    std::function<Value(const FieldSource&, ItemRef)> read;
    std::function<void(Draft&, ItemRef, const Value&, When)> write; ///< Null for a reading.
    /// If set: whether the value follows from others because nobody has given one.
    std::function<bool(const Scene&, ItemRef)> isAutomatic;
    /// If set: a condition, beyond its type, for an item to have the field.
    std::function<bool(const Scene&, ItemRef)> isPresent;

    bool inTables = true;
    bool plottable = true; ///< If it is a number. Files name these, so none may be taken away.

    ValueKind kind() const { return variants.front().kind; }
    bool isReading() const { return live && !write; }
    /// Null if the item is gone, or does not have this field.
    const PropertyInfo* declarationFor(const Scene& scene, ItemRef item) const;
    /// The same, and null also where the field does not matter, as a static body's velocity.
    const PropertyInfo* infoFor(const Scene& scene, ItemRef item) const;
};

using Fields = std::vector<Field>;

/// What identifies an item, then its properties in the order of their table, then its readings. A key may stand twice,
/// for types in which it means different things.
const Fields& fieldsOf(ItemKind kind);

/// The first of that key; null if there is none.
const Field* findField(ItemKind kind, const QString& key);

} // namespace topple
