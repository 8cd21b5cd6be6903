#include "model/scene/items/world.h"

#include "model/scene/items/property_rows.h"
#include "model/scene/state/world_state.h"

#include <array>

namespace topple {

std::vector<Property<World>> Traits<World>::properties() {
    using namespace rows;
    using enum Accuracy;
    static constexpr std::array<std::string_view, 2> kAccuracies{"plain", "auto"};
    static constexpr std::array<std::string_view, 2> kEngines{"plain: Box2D", "auto: Topple"};
    constexpr Section kPhysics{"Physics", 1};
    constexpr Section kSolver{"Solver", 2, true};
    return {
        row<&World::accuracy>("accuracy", "Engine (accuracy)", kPhysics)
            .oneOf(kAccuracies, kEngines)
            .since(2)
            .last()
            .tip("Auto is Topple's own engine, which agrees with the textbook. Plain is Box2D, which many games use"),
        row<&World::gravity>("gravity", "Gravity", kPhysics)
            .tip("Negative y pulls down")
            .within(10'000, Unit::MetrePerSecondSquared),
        row<&World::bounds>("bounds", "Bounds", {})
            .since(2)
            .within(kFar, Unit::Metre)
            .counts(2, 2)
            .tip("Two corners. A moving body whose origin leaves them leaves the run"),
        row<&World::stepsPerSecond>("stepsPerSecond", "Step rate", kSolver)
            .tip("Scripts, plots and the timeline go by these steps")
            .range(10, 1000, Unit::Hertz),
        row<&World::subSteps>("subSteps", "Sub-steps", kSolver)
            .range(1, kMaxSubSteps)
            .orElse([](const World&, const WorldState* now) { return Value(std::int64_t(now ? now->subSteps : 1)); })
            .inVersion1(std::int64_t{1})
            .tip("Divides each step. Leave it empty, and auto accuracy chooses for each island by its load"),
        row<&World::velocityIterations>("velocityIterations", "Velocity iterations", kSolver)
            .tip("More make stacks and chains stiffer, and cost time")
            .mattersFor(Plain)
            .range(1, 500),
        row<&World::positionIterations>("positionIterations", "Position iterations", kSolver)
            .tip("More undo overlaps sooner, and cost time")
            .mattersFor(Plain)
            .range(1, 500),
        row<&World::continuous>("continuous", "Continuous collision", kSolver)
            .mattersFor(Plain)
            .tip("Keeps fast bodies from passing through static ones"),
        row<&World::warmStarting>("warmStarting", "Warm starting", kSolver)
            .tip("Each step begins with the forces of the last")
            .mattersFor(Plain),
        row<&World::allowSleep>("allowSleep", "Bodies may sleep", kSolver)
            .tip("Bodies that rest cost nothing until they are disturbed"),
    };
}

} // namespace topple
