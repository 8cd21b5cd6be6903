#pragma once

#include "model/scene/items/control.h"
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
/// The same for what a slider is set to, in the units that people see, with enough decimals to tell its notches apart.
std::string sliderText(const Control& slider, float shown, Unit unit);

} // namespace topple
