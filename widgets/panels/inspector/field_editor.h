#pragma once

#include "widgets/values/field_text.h"
#include "widgets/values/value_edit.h"

class QComboBox;

namespace topple {

/// A field's value over several items.
struct SharedValue {
    const PropertyInfo* info = nullptr; ///< Null if none of them has the field.
    Value value;                        ///< Of the first.
    bool mixed = false;
    bool automatic = false;

    static SharedValue of(const Field& field, const FieldSource& source, std::span<const ItemRef> items);
};

/// The widget that suits a field's kind. Whatever its looks, it submits text as if that had been typed.
struct FieldEditor {
    QWidget* widget = nullptr;
    std::function<void(const SharedValue&)> show;

    /// A coordinate has its axis where any other number has its unit.
    static FieldEditor create(const Field& field, const Workspace& workspace, const ValueEdit::Submit& submit);
};

/// A drop-down list that takes the width it is given and ignores the wheel.
QComboBox* newInspectorList();

} // namespace topple
