#pragma once

#include <QByteArray>
#include <QString>
#include <QStringList>

#include <functional>

namespace topple {

/// These two are textCell() and numberCell() of csv_cells.h, in Qt's types.
QByteArray csvText(const QString& text);
QByteArray csvNumber(float number);

/// Calls take(cells) for each line, with quotes and the apostrophes that mark text taken off.
void forEachCsvLine(const QString& text, QChar separator, const std::function<void(QStringList)>& take);
/// Reads a file as spreadsheets save it. Its first line shows whether tabs, semicolons or commas part the cells.
void forEachCsvLine(const QByteArray& bytes, const std::function<void(QStringList)>& take);

} // namespace topple
