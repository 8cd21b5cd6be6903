#pragma once

#include <QString>

#include <optional>
#include <vector>

// The small parts of CSS that its colours, lengths and transforms share.

namespace topple::css {

/// The index of the first of those characters that stands outside all brackets and quotes, or else the text's size.
qsizetype findOutside(QStringView text, QStringView characters);
/// The parts between such characters, trimmed, without the empty ones.
std::vector<QStringView> splitOutside(QStringView text, QStringView separators);
inline constexpr QStringView kSpaces = u" \t\r\n\f";

/// Such as "rotate(30deg)".
struct Function {
    QString name; ///< In lower case.
    QStringView arguments;
};
std::optional<Function> functionOf(QStringView text);

/// A finite number with its unit, which is in lower case and may be empty or "%".
struct Dimension {
    double number = 0;
    QString unit;
};
std::optional<Dimension> dimensionOf(QStringView text);

/// A bare number, or a percentage of `whole`.
std::optional<double> numberOf(QStringView text, double whole = 1);
/// Returns the angle in degrees. A bare number is in degrees too.
std::optional<double> angleOf(QStringView text);

} // namespace topple::css
