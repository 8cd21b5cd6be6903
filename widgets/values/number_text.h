#pragma once

#include "io/tr.h"
#include "model/fields/shown_unit.h"
#include "model/scene/properties/property.h"

#include <QString>

// Numbers as people read and type them: degrees in place of radians.

namespace topple {

/// The value of typed text, or the reason why it has none.
template <class T>
struct Typed {
    T value{};
    QString refusal;
};

/// Returns "Mass (kg)", or the label alone for an empty symbol.
QString labelWithSymbol(const QString& label, const QString& symbol);

enum class Digits : std::uint8_t {
    Brief,  ///< As many digits as are easy to read.
    Steady, ///< A fixed count of decimals, for a value that keeps changing.
    Exact,  ///< The fewest digits that read back to the same float.
};

/// Formats the number in the units that are shown, without a symbol. The decimal mark is the user's.
QString shownNumber(double stored, const ShownUnit& unit, Digits digits = Digits::Brief);
/// Formats the number with its unit's symbol.
QString shownAmount(double stored, const ShownUnit& unit, Digits digits = Digits::Brief);

/// Reads "1,5", "50 cm", "pi/2 rad" or "2 * (3 + 4)" into stored units. A bare number is in shown units.
Typed<double> typedNumber(const QString& text, const ShownUnit& unit);

/// Returns whether the text is a change such as "+=1", "-=5 cm", "*=2" or "/=3".
bool isRelative(const QString& text);
/// Applies such a change to the stored number. Any other text is read as typedNumber() reads it.
Typed<double> typedChange(const QString& text, const ShownUnit& unit, double stored);

} // namespace topple
