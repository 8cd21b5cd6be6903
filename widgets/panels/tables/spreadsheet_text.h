#pragma once

#include "widgets/panels/tables/item_table_model.h"

// Tables as spreadsheets exchange them. Text that would be taken for a formula is guarded by an apostrophe.

namespace topple {

/// Rows and columns of a model, in the order in which they are shown.
struct CellBlock {
    std::vector<int> rows;
    std::vector<int> columns;
};

/// With a line of headings, and a point as the decimal mark.
QByteArray blockAsCsv(const ItemTableModel& model, const CellBlock& block);

/// Tab-separated, for the clipboard.
QString blockAsClipboardText(const ItemTableModel& model, const CellBlock& block);

/// The lines of cells in tab-separated text, with quotes and guards taken off.
std::vector<QStringList> cellsOfClipboardText(const QString& text);

} // namespace topple
