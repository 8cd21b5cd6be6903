#pragma once

#include "model/scene/property.h"

// Numbers as people read and type them: degrees in place of radians.

namespace topple {

/// Typed text as a value, or why it is none.
template <class T>
struct Typed {
    T value{};
    QString refusal;
};

/// "Mass (kg)", or the label alone for an empty symbol.
QString labelWithSymbol(const QString& label, const QString& symbol);

enum class Digits : std::uint8_t {
    Brief,  ///< Enough to read.
    Steady, ///< A fixed count of decimals, for a value that keeps changing.
    Exact,  ///< As few as read back to the same float.
};

/// In shown units and without a symbol. The decimal mark is the user's.
QString shownNumber(double stored, Unit unit, Digits digits = Digits::Brief);
/// The same, followed by the symbol.
QString shownAmount(double stored, Unit unit, Digits digits = Digits::Brief);

/// Reads "1,5", "50 cm", "pi/2 rad" or "2 * (3 + 4)" into stored units. A bare number is in shown units.
Typed<double> typedNumber(const QString& text, Unit unit);

/// Whether the text is a change such as "+=1", "-=5 cm", "*=2" or "/=3".
bool isRelative(const QString& text);
/// What such a change makes of the stored number. Any other text is read as typedNumber() reads it.
Typed<double> typedChange(const QString& text, Unit unit, double stored);

} // namespace topple
