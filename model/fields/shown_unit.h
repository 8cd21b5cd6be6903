#pragma once

#include "model/scene/view.h"

namespace topple {

/// A unit as people read and type it.
struct ShownUnit {
    /// Gives metres and degrees.
    ShownUnit(Unit unit = Unit::None) : stored(unit), scale(shownScale(unit)), symbol(shownSymbol(unit)) {}
    /// Gives the same, unless the view asks for a game's units. Those are Matter.js's: pixels with y down, a body's
    /// angle in radians clockwise, and a step of 1/60 s for speeds.
    ShownUnit(Unit unit, const View& view, bool flipsWithY = false);
    ShownUnit(const PropertyInfo& info, const View& view) : ShownUnit(info.unit, view, info.flipsWithY) {}

    Unit stored;
    double scale; ///< From stored to shown. It is negative where the two point opposite ways.
    std::string symbol;

    bool isInDegrees() const { return symbol.starts_with("°"); }
    /// Spells a stored value with its symbol, for messages.
    std::string text(double value) const;
};

} // namespace topple
