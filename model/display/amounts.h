#pragma once

#include "model/scene/properties/property.h"

namespace topple {

/// How the user's country writes numbers.
struct NumberMarks {
    std::string decimalPoint = ".";
    std::string minus = "-";
    std::string thousands;
};

/// The program calls this once, before it starts a thread.
void setNumberMarks(NumberMarks marks);
/// Spells up to six digits, with the mark for thousands.
std::string localNumberText(double value);

/// Three or four digits and the unit that people see, such as "10.19 m" or "30.0°".
std::string amountText(double stored, Unit unit);

} // namespace topple
