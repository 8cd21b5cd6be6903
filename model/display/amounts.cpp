#include "model/display/amounts.h"

namespace topple {

namespace {

NumberMarks numberMarks;

std::string withLocalMarks(const std::string& number) {
    return replaced(replaced(number, ".", numberMarks.decimalPoint), "-", numberMarks.minus);
}

} // namespace

void setNumberMarks(NumberMarks marks) {
    numberMarks = std::move(marks);
}

std::string localNumberText(double value) {
    return withThousands(withLocalMarks(numberText(value)), numberMarks.thousands);
}

std::string amountText(double stored, Unit unit) {
    if (!std::isfinite(stored))
        return "–";
    const bool inDegrees = shownScale(unit) != 1;
    const double size = std::abs(stored * shownScale(unit));
    const double shown = size < (inDegrees ? 0.05 : 5e-4) ? 0 : stored * shownScale(unit);
    const int decimals = size >= 1000 ? 0 : size >= 100 || inDegrees ? 1 : size >= 0.1 || shown == 0 ? 2 : 3;
    const std::string digits = withLocalMarks(size < 1e7 ? fixedText(shown, decimals) : scientificText(shown, 2));
    return digits + (inDegrees || unit == Unit::None ? "" : " ") + shownSymbol(unit);
}

} // namespace topple
