#include "widgets/panels/tables/spreadsheet_text.h"

#include "io/formats/csv.h"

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
            else if (kind != ValueKind::Text && QString::number(text.toUInt()) == text) // A bare id.
                cells << text.toUtf8();
            else
                cells << csvText(text);
        }
        lines += cells.join(separator) + '\n';
    }
    return lines;
}

/// Where the quoted cell that starts here closes, or -1 if it is no quoted cell.
qsizetype closingQuoteOfCell(const QString& text, qsizetype start) {
    if (start >= text.size() || text[start] != '"')
        return -1;
    qsizetype quote = text.indexOf('"', start + 1);
    while (quote >= 0 && quote + 1 < text.size() && text[quote + 1] == '"')
        quote = text.indexOf('"', quote + 2);
    return quote >= 0 && (quote + 1 == text.size() || text[quote + 1] == '\t' || text[quote + 1] == '\n') ? quote : -1;
}

QString withoutTextMark(const QString& cell) {
    return cell.startsWith('\'') && needsTextMark(cell.mid(1)) ? cell.mid(1) : cell;
}

} // namespace

QByteArray blockAsCsv(const ItemTableModel& model, const CellBlock& block) {
    QByteArrayList headings;
    for (const int column : block.columns)
        headings << csvText(headingOf(model.fieldAt(column)));
    return headings.join(',') + '\n' + spreadsheetLines(model, block, ',');
}

QString blockAsClipboardText(const ItemTableModel& model, const CellBlock& block) {
    return QString::fromUtf8(spreadsheetLines(model, block, '\t'));
}

std::vector<QStringList> cellsOfClipboardText(const QString& original) {
    QString text = QString(original).replace("\r\n", "\n");
    if (!text.isEmpty() && !text.endsWith('\n'))
        text += '\n';
    std::vector<QStringList> lines;
    QStringList cells;
    for (qsizetype start = 0; start < text.size();) {
        const qsizetype quote = closingQuoteOfCell(text, start);
        qsizetype end = std::max(start, quote);
        while (text[end] != '\t' && text[end] != '\n')
            ++end;
        cells << withoutTextMark(quote < 0 ? text.mid(start, end - start)
                                           : text.mid(start + 1, quote - start - 1).replace("\"\"", "\""));
        if (text[end] == '\n')
            lines.push_back(std::exchange(cells, {}));
        start = end + 1;
    }
    return lines;
}

} // namespace topple
