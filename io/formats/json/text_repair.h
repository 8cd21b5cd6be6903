#pragma once

#include <QByteArray>

// Text as people really save and type it.

namespace topple {

/// From UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or else from Windows-1252.
QByteArray toUtf8(const QByteArray& bytes);

/// Overwrites comments, trailing commas and stray spaces of other kinds with blanks, so that positions stay the same.
QByteArray blankOutNonJson(QByteArray text);

} // namespace topple
