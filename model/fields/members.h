#pragma once

#include "model/fields/field.h"

#include <set>

// The one table of the names that the items of each kind answer to. It has the key of each field, the short names such
// as "vx", and for a body the keys of its shapes.

namespace topple {

/// A field as one item has it.
struct Member {
    ItemRef item;
    const Field* field = nullptr;
    const PropertyInfo* info = nullptr; ///< The field's declaration for this item.

    /// Whether a body stands for its shapes here. Then the first shape is read, and all are written.
    bool isOfShapes() const { return field->owner != item.kind; }
    /// False for what only the editor shows under this key, such as the count of an outline's points.
    bool isReadable() const { return !field->editorOnly && !(isOfShapes() && field->key == "number"); }

    Value read(const FieldSource& source) const { return field->read(source, {field->owner, item.id, item.index}); }
    /// The field must have a `write`, and `info` must accept the value.
    void write(Draft& draft, const Value& value, When when) const;
    /// Sets a number, an integer or a flag, in stored units, or else refuses the draft.
    void setNumber(Draft& draft, double number, When when) const;
    /// Sets a text, a choice or a colour, as files spell it, or else refuses the draft.
    void setText(Draft& draft, const std::string& text) const;
};

/// The fields that the name can stand for in items of that kind, in order of precedence.
std::span<const Field* const> fieldsNamed(ItemKind kind, std::string_view name);
/// Null unless the name is that of a number of a body's motion. It is quicker than fieldsNamed(), for scripts' sake.
MotionPart motionPartNamed(std::string_view name);
/// Every name for which fieldsNamed() has a field.
std::set<std::string> memberNamesOf(ItemKind kind);

/// Empty if the scene lacks the item, or the item has no member of that name.
std::optional<Member> findMember(const Scene& scene, ItemRef item, std::string_view name);
/// Finds a member only by the key of the item's own field, which is how plots and controls store it. Null if there is
/// none.
const Field* findField(const Scene& scene, ItemRef item, const std::string& key);

/// The custom properties of an item, which must exist.
const std::vector<CustomProperty>& customPropertiesOf(const Scene& scene, ItemRef item);
/// The names of the custom properties of all items of the scene.
std::set<std::string> customNamesOf(const Scene& scene);

} // namespace topple
