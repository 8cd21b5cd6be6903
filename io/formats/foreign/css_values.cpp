#include "io/formats/foreign/css_values.h"

#include <QHash>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace topple::css {

qsizetype findOutside(QStringView text, QStringView characters) {
    qsizetype depth = 0;
    char16_t quote = 0;
    for (qsizetype at = 0; at < text.size(); ++at) {
        const char16_t character = text[at].unicode();
        if (character == '\\')
            ++at;
        else if (quote != 0)
            quote = character == quote ? u'\0' : quote;
        else if (depth == 0 && characters.contains(character))
            return at;
        else if (character == '"' || character == '\'')
            quote = character;
        else if (character == '(' || character == '[' || character == '{')
            ++depth;
        else if (depth > 0 && (character == ')' || character == ']' || character == '}'))
            --depth;
    }
    return text.size();
}

std::vector<QStringView> splitOutside(QStringView text, QStringView separators) {
    std::vector<QStringView> parts;
    while (!text.isEmpty()) {
        const qsizetype end = findOutside(text, separators);
        if (const QStringView part = text.left(end).trimmed(); !part.isEmpty())
            parts.push_back(part);
        text = text.mid(std::min(end + 1, text.size()));
    }
    return parts;
}

std::optional<Function> functionOf(QStringView text) {
    const qsizetype open = text.indexOf('(');
    if (open < 0)
        return std::nullopt;
    const QStringView rest = text.mid(open + 1);
    if (findOutside(rest, u")") != rest.size() - 1)
        return std::nullopt;
    return Function{text.left(open).trimmed().toString().toLower(), rest.chopped(1).trimmed()};
}

std::optional<Dimension> dimensionOf(QStringView text) {
    qsizetype end = text.size();
    while (end > 0 && (text[end - 1].isLetter() || text[end - 1] == '%'))
        --end;
    bool isNumber = false;
    const double number = text.left(end).toDouble(&isNumber);
    if (!isNumber || !(std::abs(number) < 1e15))
        return std::nullopt;
    return Dimension{number, text.mid(end).toString().toLower()};
}

std::optional<double> numberOf(QStringView text, double whole) {
    const std::optional<Dimension> value = dimensionOf(text);
    if (!value || (!value->unit.isEmpty() && value->unit != "%"))
        return std::nullopt;
    return value->unit.isEmpty() ? value->number : value->number * whole / 100;
}

std::optional<double> angleOf(QStringView text) {
    static const QHash<QString, double> units{
        {"", 1}, {"deg", 1}, {"grad", 0.9}, {"rad", 180 / std::numbers::pi}, {"turn", 360}};
    const std::optional<Dimension> value = dimensionOf(text);
    if (!value || !units.contains(value->unit))
        return std::nullopt;
    return value->number * units[value->unit];
}

} // namespace topple::css
