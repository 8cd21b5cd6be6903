#pragma once

#include <QByteArray>
#include <QString>
#include <QStringList>

#include <functional>

namespace topple {

/// Returns a cell of text, with quotes where it needs them, and an apostrophe where a spreadsheet would compute with
/// it.
QByteArray csvText(const QString& text);

/// Returns the shortest text that reads back to the same float in any locale, or nothing if it is not finite.
QByteArray csvNumber(float number);

/// Calls take(cells) for each line, with quotes and those apostrophes taken off.
void forEachCsvLine(const QString& text, QChar separator, const std::function<void(QStringList)>& take);
/// Reads a file as spreadsheets save it. Its first line shows whether tabs, semicolons or commas part the cells.
void forEachCsvLine(const QByteArray& bytes, const std::function<void(QStringList)>& take);

} // namespace topple
