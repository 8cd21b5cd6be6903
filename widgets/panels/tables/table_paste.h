#pragma once

#include "widgets/panels/tables/spreadsheet_text.h"

// These functions decide which cell of a table each pasted cell is meant for.

namespace topple {

struct PasteTarget {
    CellBlock selected;
    std::vector<int> shownColumns;
    int currentColumn = 0;
    /// Every selected cell that is shown, as row and column. One pasted value fills them all.
    std::vector<std::pair<int, int>> cells;
};

/// Finds a column by its heading, label or key. Returns -1 if there is none.
int columnCalled(const ItemTableModel& model, const QString& heading);

/// A first line of headings chooses the columns, and a column of ids the rows. Otherwise cells go by their place.
Typed<std::vector<FieldEntry>> entriesToPaste(const ItemTableModel& model, std::vector<QStringList> lines,
                                              const PasteTarget& target);

} // namespace topple
