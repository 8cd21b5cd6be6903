#pragma once

#include "model/fields/field.h"
#include "model/workspace/workspace.h"
#include "widgets/values/value_text.h"

namespace topple {

// Fields as people read and type them.

/// The source is valid until the workspace changes.
inline FieldSource sourceOf(const Workspace& workspace, When when) {
    return {when == When::Now ? workspace.designAndSpawned() : workspace.design(), *workspace.frame()->world, when};
}

/// The text is empty where infoFor() is null.
QString fieldText(const Field& field, const FieldSource& source, ItemRef item, Digits digits);
bool hasOneUnit(const Field& field);
/// Returns the label with the unit or units.
QString headingOf(const Field& field, const View& view);

/// Text for one field of one item.
struct FieldEntry {
    const Field* field = nullptr;
    ItemRef item;
    QString text;
};

/// Makes one undo step of all entries, or returns why not and changes nothing. It skips fields that an item lacks.
QString enterFields(Workspace& workspace, std::span<const FieldEntry> entries, When when);

/// Says how many bodies are selected, and their total mass. The text is empty if no body is selected.
QString selectedMassText(const Workspace& workspace);

} // namespace topple
