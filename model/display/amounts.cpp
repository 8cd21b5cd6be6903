#include "model/display/amounts.h"

namespace topple {

namespace {

NumberMarks numberMarks;

std::string withLocalMarks(const std::string& number) {
    return replaced(replaced(number, ".", numberMarks.decimalPoint), "-", numberMarks.minus);
}

std::string amountWithDecimals(double stored, Unit unit, int leastDecimals) {
    if (!std::isfinite(stored))
        return "–";
    const bool inDegrees = shownScale(unit) != 1;
    const double size = std::abs(stored * shownScale(unit));
    const bool isZero = size < (inDegrees ? 0.05 : 5e-4);
    const int usual = size >= 1000 ? 0 : size >= 100 || inDegrees ? 1 : size >= 0.1 || isZero ? 2 : 3;
    const double shown = isZero && leastDecimals <= usual ? 0 : stored * shownScale(unit);
    const std::string digits =
        withLocalMarks(size < 1e7 ? fixedText(shown, std::max(usual, leastDecimals)) : scientificText(shown, 2));
    return digits + (inDegrees || unit == Unit::None ? "" : " ") + shownSymbol(unit);
}

} // namespace

void setNumberMarks(NumberMarks marks) {
    numberMarks = std::move(marks);
}

std::string localNumberText(double value) {
    return withThousands(withLocalMarks(numberText(value)), numberMarks.thousands);
}

std::string amountText(double stored, Unit unit) {
    return amountWithDecimals(stored, unit, 0);
}

std::string sliderText(const Control& slider, float shown, Unit unit) {
    constexpr int kMostDecimals = 9;
    // A slider without notches shows a hundredth of its range, and a notch shows up to three digits.
    double notch = slider.step > 0 ? slider.step : std::abs(slider.maximum - slider.minimum) / 100;
    const auto isShown = [&] {
        return notch > 0.99 && (slider.step == 0 || notch > 99 || std::abs(notch - std::round(notch)) < 0.01);
    };
    int decimals = 0;
    for (; decimals < kMostDecimals && !isShown(); ++decimals)
        notch *= 10;
    return amountWithDecimals(shown / shownScale(unit), unit, decimals);
}

} // namespace topple
