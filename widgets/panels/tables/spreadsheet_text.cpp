#include "widgets/panels/tables/spreadsheet_text.h"

#include "io/formats/base/csv.h"

namespace topple {
namespace {

QByteArray spreadsheetLines(const ItemTableModel& model, const CellBlock& block, char separator) {
    QByteArray lines;
    for (const int row : block.rows) {
        QByteArrayList cells;
        for (const int column : block.columns) {
            const ValueKind kind = model.fieldAt(column).kind();
            QString text = model.exactText(row, column);
            if (kind == ValueKind::Number || kind == ValueKind::Integer)
                cells << (separator == ',' ? text.replace(',', '.') : text).toUtf8();
            else if (kind != ValueKind::Text && QString::number(text.toUInt()) == text) // The text is a bare id.
                cells << text.toUtf8();
            else
                cells << csvText(text);
        }
        lines += cells.join(separator) + '\n';
    }
    return lines;
}

} // namespace

QByteArray blockAsCsv(const ItemTableModel& model, const CellBlock& block) {
    QByteArrayList headings;
    for (const int column : block.columns)
        headings << csvText(headingOf(model.fieldAt(column), model.workspace().design().view));
    return headings.join(',') + '\n' + spreadsheetLines(model, block, ',');
}

QString blockAsClipboardText(const ItemTableModel& model, const CellBlock& block) {
    return QString::fromUtf8(spreadsheetLines(model, block, '\t'));
}

std::vector<QStringList> cellsOfClipboardText(const QString& text) {
    std::vector<QStringList> lines;
    forEachCsvLine(text, '\t', [&](QStringList cells) { lines.push_back(std::move(cells)); });
    return lines;
}

} // namespace topple
