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

struct RepairedJson {
    QByteArray text;
    std::vector<qsizetype> addedQuotes; ///< Their offsets in the text, in order.

    /// Where that place was before the repair.
    qsizetype originalOffset(qsizetype offset) const;
};

/// Overwrites comments, trailing commas and stray spaces of other kinds with blanks. Python writes NaN and Infinity
/// bare; they are put in quotes, so that each reader can judge them in their place.
RepairedJson repairJson(QByteArray text);

} // namespace topple
