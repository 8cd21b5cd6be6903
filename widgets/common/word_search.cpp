#include "widgets/common/word_search.h"

#include "io/tr.h"

#include <QRegularExpression>

namespace topple {
namespace {

/// Matches a word that begins with the typed one, or would with a letter more here and there.
QRegularExpression lenientPatternOf(const QString& word) {
    constexpr qsizetype kShortestWithSlips = 5;
    QStringList letters;
    for (const QChar letter : word)
        letters << QRegularExpression::escape(letter);
    return QRegularExpression("\\b" + letters.join(word.size() < kShortestWithSlips ? "" : "\\w?"),
                              QRegularExpression::CaseInsensitiveOption);
}

} // namespace

QList<qsizetype> searchFor(const QString& typed, const QStringList& texts) {
    constexpr qsizetype kLongestQuery = 100;
    const QStringList words = typed.left(kLongestQuery).split(' ', Qt::SkipEmptyParts);
    QList<qsizetype> found;
    for (qsizetype index = 0; index < texts.size(); ++index) {
        if (std::ranges::all_of(words,
                                [&](const QString& word) { return texts[index].contains(word, Qt::CaseInsensitive); }))
            found << index;
    }
    if (!found.isEmpty())
        return found;
    static const QStringList fillers = tr("a an the how do i to of my make too can is it").split(' ');
    QList<QRegularExpression> patterns;
    for (const QString& word : words) {
        if (!fillers.contains(word, Qt::CaseInsensitive))
            patterns << lenientPatternOf(word);
    }
    qsizetype most = 1;
    for (qsizetype index = 0; index < texts.size(); ++index) {
        const qsizetype count =
            std::ranges::count_if(patterns, [&](const auto& pattern) { return texts[index].contains(pattern); });
        if (count > most)
            found.clear();
        if (count >= most)
            found << index;
        most = std::max(most, count);
    }
    return found;
}

} // namespace topple
