#pragma once

#include <QByteArray>

#include <vector>

// Text as people really save and type it.

namespace topple {

struct DecodedText {
    QByteArray utf8;
    std::vector<qsizetype> firstBadOffsets; ///< In the result, where U+FFFD marks bytes that were no text.
    qsizetype badCount = 0;
};

/// From UTF-8, or from UTF-16 or UTF-32 where the first character shows it.
DecodedText decodeText(const QByteArray& bytes);

/// Overwrites comments, trailing commas and stray spaces of other kinds with blanks, so that positions stay the same.
QByteArray blankOutNonJson(QByteArray text);

} // namespace topple
