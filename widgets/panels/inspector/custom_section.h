#pragma once

#include "widgets/panels/inspector/field_section.h"

namespace topple {

/// The custom properties of the items: a row for each name that any of them has. Setting a value gives it to all.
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

    QString typeChosenFor_; ///< Any other blank text takes the type of its first value.
    Tags shown_;
    std::vector<Row> rows_;
};

} // namespace topple
