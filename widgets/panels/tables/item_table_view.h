#pragma once

#include "widgets/panels/tables/spreadsheet_text.h"

#include <QTableView>

namespace topple {

/// A table that works like a spreadsheet. The rows in which a cell is selected are the workspace's selection.
class ItemTableView : public QTableView {
    Q_OBJECT

public:
    explicit ItemTableView(ItemTableModel& model, QWidget* parent = nullptr);

    /// Returns every row, and the columns that are not hidden.
    CellBlock shownBlock() const;
    bool isEditing() const { return state() == EditingState; }
    /// Adds and removes rows.
    void followItems();

Q_SIGNALS:
    void refused(const QString& reason);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    void takeSelection();
    void giveSelection();
    bool wantsKey(const QKeyEvent& key) const;

    std::vector<int> shownColumns() const;
    std::vector<int> rowsWithSelection() const;
    CellBlock selectedBlock() const;
    /// Calls visit(row, column) for each selected cell that is shown.
    void forEachSelectedCell(const std::function<void(int, int)>& visit) const;

    void copy();
    void paste();
    void clearCells();
    void deleteRows();

    ItemTableModel& model_;
    bool syncing_ = false;
};

} // namespace topple
