#include "model/scene/world.h"

#include "model/scene/property_rows.h"

namespace topple {

std::vector<Property<World>> Traits<World>::properties() {
    using namespace rows;
    constexpr Section kPhysics{QT_TRANSLATE_NOOP("Property", "Physics"), 1};
    constexpr Section kSolver{QT_TRANSLATE_NOOP("Property", "Solver"), 2};
    return {
        row<&World::gravity>("gravity", QT_TRANSLATE_NOOP("Property", "Gravity"), kPhysics)
            .within(10'000, Unit::MetrePerSecondSquared),
        row<&World::stepsPerSecond>("stepsPerSecond", QT_TRANSLATE_NOOP("Property", "Step rate"), kSolver)
            .range(10, 1000, Unit::Hertz),
        row<&World::subSteps>("subSteps", QT_TRANSLATE_NOOP("Property", "Sub-steps"), kSolver)
            .range(1, 256)
            .tip(QT_TRANSLATE_NOOP("Property", "Divides each step, for accuracy")),
        row<&World::velocityIterations>("velocityIterations", QT_TRANSLATE_NOOP("Property", "Velocity iterations"),
                                        kSolver)
            .range(1, 500),
        row<&World::positionIterations>("positionIterations", QT_TRANSLATE_NOOP("Property", "Position iterations"),
                                        kSolver)
            .range(1, 500),
        row<&World::continuous>("continuous", QT_TRANSLATE_NOOP("Property", "Continuous collision"), kSolver)
            .tip(QT_TRANSLATE_NOOP("Property", "Keeps fast bodies from passing through static ones")),
        row<&World::warmStarting>("warmStarting", QT_TRANSLATE_NOOP("Property", "Warm starting"), kSolver),
        row<&World::allowSleep>("allowSleep", QT_TRANSLATE_NOOP("Property", "Bodies may sleep"), kSolver),
    };
}

} // namespace topple
