#include "model/scene/view.h"

#include "model/scene/items/property_rows.h"

#include <limits>

namespace topple {

std::vector<Property<View>> Traits<View>::properties() {
    using namespace rows;
    constexpr int kAnyLength = std::numeric_limits<int>::max();
    constexpr Section kArrows{"A metre of arrow is", 4};
    const auto scale = [](Row<View> row, Unit unit) { return row.since(2).range(0.001, kMostViewScale, unit); };
    const auto arrowScale = [&](const Row<View>& row, Unit unit) {
        return scale(row, unit).tip("Leave it empty for a scale that suits the bodies");
    };
    return {
        row<&View::title>("title", "Title", {}).counts(0, kAnyLength),
        row<&View::description>("description", "Description", {}).counts(0, kAnyLength).paragraph(),
        scale(row<&View::grid>("grid", "Grid", {}), Unit::Metre),
        scale(row<&View::pixelsPerMetre>("pixelsPerMetre", "Pixels to the metre", {}), Unit::None),
        arrowScale(row<&View::forceScale>("forceScale", "Force", kArrows), Unit::Newton),
        arrowScale(row<&View::velocityScale>("velocityScale", "Velocity", kArrows), Unit::MetrePerSecond),
        arrowScale(row<&View::accelerationScale>("accelerationScale", "Acceleration", kArrows),
                   Unit::MetrePerSecondSquared),
        row<&View::showsTension>("showsTension", "Colour rods by tension", {}).since(2),
        row<&View::designOnly>("designOnly", "Save the design only", {}).since(3),
    };
}

} // namespace topple
