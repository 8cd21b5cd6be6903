#include "io/formats/base/csv.h"

#include "io/formats/base/csv_cells.h"
#include "io/formats/json/text_decoding.h"
#include "model/workspace/qt_text.h"

#include <QRegularExpression>

namespace topple {
namespace {

/// Returns where the quoted cell that starts here closes, or -1 if it is no quoted cell.
qsizetype closingQuoteOfCell(const QString& text, qsizetype start, QChar separator) {
    if (start >= text.size() || text[start] != '"')
        return -1;
    qsizetype quote = text.indexOf('"', start + 1);
    while (quote >= 0 && quote + 1 < text.size() && text[quote + 1] == '"')
        quote = text.indexOf('"', quote + 2);
    return quote >= 0 && (quote + 1 == text.size() || text[quote + 1] == separator || text[quote + 1] == '\n') ? quote
                                                                                                               : -1;
}

QString withoutTextMark(const QString& cell) {
    return cell.startsWith('\'') && needsTextMark(toStd(cell.mid(1))) ? cell.mid(1) : cell;
}

} // namespace

QByteArray csvText(const QString& text) {
    return toQtBytes(textCell(toStd(text)));
}

QByteArray csvNumber(float number) {
    return toQtBytes(numberCell(number));
}

void forEachCsvLine(const QString& text, QChar separator, const std::function<void(QStringList)>& take) {
    QString lines = QString(text).replace("\r\n", "\n").replace('\r', '\n');
    if (!lines.isEmpty() && !lines.endsWith('\n'))
        lines += '\n';
    QStringList cells;
    for (qsizetype start = 0; start < lines.size();) {
        const qsizetype quote = closingQuoteOfCell(lines, start, separator);
        qsizetype end = std::max(start, quote);
        while (lines[end] != separator && lines[end] != '\n')
            ++end;
        cells << withoutTextMark(quote < 0 ? lines.mid(start, end - start)
                                           : lines.mid(start + 1, quote - start - 1).replace("\"\"", "\""));
        if (lines[end] == '\n')
            take(std::exchange(cells, {}));
        start = end + 1;
    }
}

void forEachCsvLine(const QByteArray& bytes, const std::function<void(QStringList)>& take) {
    static const QRegularExpression separator("[,;\t]");
    const QString text = toQt(decodeText(toStd(bytes)).utf8);
    const qsizetype first = text.indexOf(separator);
    forEachCsvLine(text, first < 0 ? ',' : text[first], take);
}

} // namespace topple
