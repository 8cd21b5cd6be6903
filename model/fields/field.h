#pragma once

#include "model/edit/draft.h"

#include <functional>

namespace topple {

/// Which of a body's two motions is shown and edited.
enum class When : std::uint8_t { Now, Start };

using MotionPart = std::optional<float> PartialMotion::*;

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
    std::string key; ///< Such as "mass" or "position.x".
    std::string label;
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
    /// If set: whether the value does anything, as the item and the world are set up. The inspector hides it if not.
    std::function<bool(const Scene&, ItemRef)> hasEffect;

    bool inTables = true;
    bool plottable = true;      ///< Counts only for a number. Files name the fields of plots, so none may lose this.
    bool editorOnly = false;    ///< Scripts and the lookup do not read it.
    std::string_view shortName; ///< A second name, such as "vx".
    MotionPart motionPart = nullptr; ///< Set if the field is a number of a body's motion.

    ValueKind kind() const { return variants.front().kind; }
    bool canBePlotted() const { return plottable && kind() == ValueKind::Number; }
    /// Whether it can be set, and is a number, an integer or a flag.
    bool takesNumbers() const {
        return write && (kind() == ValueKind::Number || kind() == ValueKind::Integer || kind() == ValueKind::Flag);
    }

    /// Null if the item is gone, or does not have this field.
    const PropertyInfo* declarationFor(const Scene& scene, ItemRef item) const;
    /// As declarationFor(), but null also where the field does not matter, such as a static body's velocity.
    const PropertyInfo* infoFor(const Scene& scene, ItemRef item) const;
    bool mattersFor(const Scene& scene, ItemRef item) const {
        return infoFor(scene, item) && (!hasEffect || hasEffect(scene, item));
    }
};

using Fields = std::vector<Field>;

/// What identifies an item, then its properties in the order of their table, then its readings. A key may stand twice,
/// for types in which it means different things.
const Fields& fieldsOf(ItemKind kind);

/// The kind's first field with that key, or null. For a particular item, see members.h.
const Field* findField(ItemKind kind, const std::string& key);

} // namespace topple
