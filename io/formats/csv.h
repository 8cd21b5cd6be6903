#pragma once

#include <QByteArray>
#include <QString>

namespace topple {

/// Whether a spreadsheet would take it for a formula, a number or a date, but for an apostrophe in front.
bool needsTextMark(const QString& text);

/// A cell of text, with that apostrophe and with quotes where it needs them.
QByteArray csvText(const QString& text);

/// The shortest form that reads back to the same float, whatever the locale. Empty if it is not finite.
QByteArray csvNumber(float number);

} // namespace topple
