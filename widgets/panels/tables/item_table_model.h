#pragma once

#include "widgets/values/field_text.h"

#include <QAbstractTableModel>

namespace topple {

/// A workspace's items of one kind, one field to a column. Cells are read when asked for, so only those on
/// screen cost anything. Sorting and filtering happen when asked for: rows do not jump about while the scene runs.
class ItemTableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    ItemTableModel(Workspace& workspace, ItemKind kind, QObject* parent = nullptr);

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : int(rows_.size()); }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(fields_.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    /// Takes text as it was typed. Setting a cell of a selected row sets that column in every selected row.
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    /// A negative column gives the order of the design.
    void sort(int column, Qt::SortOrder order) override;

    Workspace& workspace() const { return workspace_; }
    ItemKind kind() const { return kind_; }
    const Field& fieldAt(int column) const { return *fields_[std::size_t(column)]; }
    ItemRef itemAt(int row) const { return rows_[std::size_t(row)].item; }
    /// Returns -1 if the item has no row.
    int rowOf(ItemRef item) const;
    bool isSelected(int row) const;
    bool isCustom(int column) const { return column >= columnCount() - std::ssize(customFields_); }
    /// Returns the cell's text to the last digit, for a spreadsheet.
    QString exactText(int row, int column) const;

    When when() const { return when_; }
    void setWhen(When when) { when_ = when; }
    /// Keeps the rows that match every word: part of a name, type or layer, an id, or a comparison such as mass>2.
    void setFilter(const QString& filter);
    /// Sorts and filters by the present values. Rows otherwise keep their places as values change.
    void rearrange();
    /// Adds and removes rows, and the columns of custom properties. Returns true if anything changed.
    bool follow();
    /// Sets the cells as one undo step, and sends entered().
    bool enter(std::span<const FieldEntry> entries);

Q_SIGNALS:
    /// Is emitted when an edit was tried. The refusal is empty if the edit was made.
    void entered(const QString& refusal);

private:
    /// Rows are in the order of their ranks, which do not change as other rows come and go.
    struct Row {
        std::uint64_t rank = 0;
        ItemRef item;
    };

    const Scene& sceneToList() const;
    void rebuild();
    bool followCustomFields();
    void sortRows();
    void addRow(Row row);
    void dropRow(ItemRef item);
    QVariant displayText(const Field& field, const PropertyInfo& info, ItemRef item) const;

    Workspace& workspace_;
    ItemKind kind_;
    std::vector<const Field*> fields_; ///< The custom fields come last.
    Fields customFields_;
    Scene designOfCustomFields_;
    When when_ = When::Now;
    QString filter_;
    int sortColumn_ = -1;
    Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
    Scene listed_;
    std::vector<Row> rows_;
    std::map<ItemRef, std::uint64_t> ranks_;
};

} // namespace topple
