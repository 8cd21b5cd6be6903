#pragma once

#include <QByteArray>
#include <QString>

namespace topple {

/// A cell of text, quoted where it has to be. One that a spreadsheet would run as a formula gets an apostrophe in
/// front.
QByteArray csvText(const QString& text);

/// The shortest form that reads back to the same float, whatever the locale. Empty if it is not finite.
QByteArray csvNumber(float number);

} // namespace topple
