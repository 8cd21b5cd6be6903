#pragma once

#include "widgets/panels/tables/item_table_model.h"

// These functions write and read tables as spreadsheets exchange them. An apostrophe guards text that would be taken
// for a formula.

namespace topple {

/// Rows and columns of a model, in the order in which they are shown.
struct CellBlock {
    std::vector<int> rows;
    std::vector<int> columns;
};

/// The CSV has a line of headings, and a point as the decimal mark.
QByteArray blockAsCsv(const ItemTableModel& model, const CellBlock& block);

/// The text is separated by tabs.
QString blockAsClipboardText(const ItemTableModel& model, const CellBlock& block);

/// Returns the lines of cells in tab-separated text, with quotes and guards taken off.
std::vector<QStringList> cellsOfClipboardText(const QString& text);

} // namespace topple
