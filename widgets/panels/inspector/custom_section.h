#pragma once

#include "widgets/panels/inspector/field_section.h"

namespace topple {

/// Shows a row for each custom property that any of the items has. Setting a value gives it to all of them.
class CustomSection : public InspectorSection {
public:
    CustomSection(Workspace& workspace, ItemKind kind, const QString& title);

    void showValues() override;

private:
    using Tags = std::vector<CustomProperty>;

    struct Row {
        ValueEdit* name = nullptr;
        QComboBox* type = nullptr;
        ValueEdit* value = nullptr;
        QWidget* remove = nullptr;
    };

    void addRow();
    /// Calls change() on the properties of each item, as one undo step.
    bool changeAll(const QString& title, int row, const std::function<void(Tags&)>& change);
    void addProperty();
    bool rename(int row, const QString& name);
    void setType(int row, std::size_t type);
    bool setValue(int row, const QString& text);

    /// The user chose this property's type. Any other blank text takes the type of its first value.
    QString typeChosenFor_;
    Tags shown_;
    std::vector<Row> rows_;
};

} // namespace topple
