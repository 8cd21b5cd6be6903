#include "model/scene/world.h"

#include "model/scene/property_rows.h"
#include "model/scene/sub_steps.h"
#include "model/scene/world_state.h"

#include <array>

namespace topple {

std::vector<Property<World>> Traits<World>::properties() {
    using namespace rows;
    using enum Accuracy;
    static constexpr std::array<std::string_view, 2> kAccuracies{"plain", "auto"};
    constexpr Section kPhysics{QT_TRANSLATE_NOOP("Property", "Physics"), 1};
    constexpr Section kSolver{QT_TRANSLATE_NOOP("Property", "Solver"), 2, true};
    return {
        row<&World::accuracy>("accuracy", QT_TRANSLATE_NOOP("Property", "Accuracy"), kPhysics)
            .oneOf(kAccuracies)
            .since(2)
            .last()
            .tip(QT_TRANSLATE_NOOP("Property", "Auto agrees with the textbook. Plain is Box2D, which many games use")),
        row<&World::gravity>("gravity", QT_TRANSLATE_NOOP("Property", "Gravity"), kPhysics)
            .tip(QT_TRANSLATE_NOOP("Property", "Negative y pulls down"))
            .within(10'000, Unit::MetrePerSecondSquared),
        row<&World::bounds>("bounds", QT_TRANSLATE_NOOP("Property", "Bounds"), {})
            .since(2)
            .within(kFar, Unit::Metre)
            .counts(2, 2)
            .tip(QT_TRANSLATE_NOOP("Property", "Two corners. A moving body whose origin leaves them leaves the run")),
        row<&World::stepsPerSecond>("stepsPerSecond", QT_TRANSLATE_NOOP("Property", "Step rate"), kSolver)
            .tip(QT_TRANSLATE_NOOP("Property", "Scripts, plots and the timeline go by these steps"))
            .range(10, 1000, Unit::Hertz),
        row<&World::subSteps>("subSteps", QT_TRANSLATE_NOOP("Property", "Sub-steps"), kSolver)
            .range(1, kMaxSubSteps)
            .orElse([](const World& world, const WorldState* now) {
                return Value(std::int64_t(subStepsOf(world, now ? now->bodyCounts : BodyCounts())));
            })
            .inVersion1(std::int64_t{1})
            .tip(QT_TRANSLATE_NOOP("Property", "Divides each step. Leave it empty, and auto accuracy chooses")),
        row<&World::velocityIterations>("velocityIterations", QT_TRANSLATE_NOOP("Property", "Velocity iterations"),
                                        kSolver)
            .tip(QT_TRANSLATE_NOOP("Property", "More make stacks and chains stiffer, and cost time"))
            .mattersFor(Plain)
            .range(1, 500),
        row<&World::positionIterations>("positionIterations", QT_TRANSLATE_NOOP("Property", "Position iterations"),
                                        kSolver)
            .tip(QT_TRANSLATE_NOOP("Property", "More undo overlaps sooner, and cost time"))
            .mattersFor(Plain)
            .range(1, 500),
        row<&World::continuous>("continuous", QT_TRANSLATE_NOOP("Property", "Continuous collision"), kSolver)
            .mattersFor(Plain)
            .tip(QT_TRANSLATE_NOOP("Property", "Keeps fast bodies from passing through static ones")),
        row<&World::warmStarting>("warmStarting", QT_TRANSLATE_NOOP("Property", "Warm starting"), kSolver)
            .tip(QT_TRANSLATE_NOOP("Property", "Each step begins with the forces of the last"))
            .mattersFor(Plain),
        row<&World::allowSleep>("allowSleep", QT_TRANSLATE_NOOP("Property", "Bodies may sleep"), kSolver)
            .tip(QT_TRANSLATE_NOOP("Property", "Bodies that rest cost nothing until they are disturbed")),
    };
}

} // namespace topple
