#include "model/scene/view.h"

#include "model/scene/items/property_rows.h"

#include <limits>

namespace topple {

std::vector<Property<View>> Traits<View>::properties() {
    using namespace rows;
    constexpr int kAnyLength = std::numeric_limits<int>::max();
    constexpr Section kArrows{"A metre of arrow is", 4};
    constexpr Section kPlayers{"For players", 5, true};
    static constexpr std::array<std::string_view, 3> kActions{"grab", "slingshot", "nothing"};
    static constexpr std::array<std::string_view, 2> kScopes{"all", "marked"};
    static constexpr std::array<std::string_view, 2> kShownScopes{"all dynamic bodies", "draggable bodies"};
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
        row<&View::gameUnits>("gameUnits", "Show values in pixels", {}).since(3),
        row<&View::designOnly>("designOnly", "Save the design only", {}).since(3),
        row<&View::drag>("drag", "A drag is", kPlayers)
            .since(3)
            .oneOf(kActions)
            .tip("With the Grab tool, in full screen, on phones and in pages"),
        row<&View::dragOn>("dragOn", "It takes", kPlayers)
            .since(3)
            .oneOf(kScopes, kShownScopes)
            .tip("A body's Draggable flag is under Behaviour"),
        row<&View::slingSpeed>("slingSpeed", "Speed per pull", kPlayers)
            .since(3)
            .range(0.01, 1000, Unit::PerSecond)
            .tip("Metres a second for each metre that the slingshot is pulled"),
        row<&View::slingLength>("slingLength", "Longest pull", kPlayers)
            .since(3)
            .range(kMinSize, kMaxSize, Unit::Metre)
            .tip("Leave it empty for no limit"),
        row<&View::followOffset>("followOffset", "Camera offset", kPlayers)
            .since(3)
            .within(kMaxSize, Unit::Metre)
            .tip("From a followed body to the middle of the view"),
        row<&View::cameraLimits>("cameraLimits", "Camera limits", {})
            .since(3)
            .within(kFar, Unit::Metre)
            .counts(2, 2)
            .tip("Two corners. A camera that follows a body or a script stays within them"),
    };
}

} // namespace topple
