#include "model/fields/shown_unit.h"

#include "model/core/text.h"

namespace topple {

ShownUnit::ShownUnit(Unit unit, const View& view, bool flipsWithY) : ShownUnit(unit) {
    constexpr double kMatterSteps = 60;
    if (!view.gameUnits)
        return;
    const double pixels = view.pixelsPerMetre.value_or(kDefaultPixelsPerMetre);
    if (unit == Unit::Metre)
        scale = pixels, symbol = "px";
    else if (unit == Unit::MetrePerSecond)
        scale = pixels / kMatterSteps, symbol = "px/step";
    else if (unit == Unit::MetrePerSecondSquared)
        scale = pixels / (kMatterSteps * kMatterSteps), symbol = "px/step²";
    else if (unit == Unit::Radian && flipsWithY)
        scale = 1, symbol = "rad";
    else if (unit == Unit::RadianPerSecond && flipsWithY)
        scale = 1 / kMatterSteps, symbol = "rad/step";
    scale = flipsWithY ? -scale : scale;
}

std::string ShownUnit::text(double value) const {
    return trimmed(numberText(value * scale, 4) + (isInDegrees() ? "" : " ") + symbol);
}

} // namespace topple
