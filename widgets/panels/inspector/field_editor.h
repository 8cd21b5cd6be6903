#pragma once

#include "widgets/values/field_text.h"
#include "widgets/values/value_edit.h"

class QComboBox;

namespace topple {

/// A field's value over several items.
struct SharedValue {
    const PropertyInfo* info = nullptr; ///< This is null if none of the items has the field.
    Value value;                        ///< The value of the first item.
    bool mixed = false;
    bool automatic = false;

    static SharedValue of(const Field& field, const FieldSource& source, std::span<const ItemRef> items);
};

/// The widget that suits a field's kind. Every such widget submits its value as text, as if that had been typed.
struct FieldEditor {
    QWidget* widget = nullptr;
    std::function<void(const SharedValue&)> show;

    /// A coordinate's editor shows its axis where other numbers show their unit.
    static FieldEditor create(const Field& field, const Workspace& workspace, const ValueEdit::Submit& submit);
};

/// Makes a drop-down list that takes the width it is given and ignores the wheel.
QComboBox* newInspectorList();

} // namespace topple
