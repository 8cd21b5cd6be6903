#pragma once

#include "model/scene/extras.h"
#include "model/scene/traits.h"

namespace topple {

struct World {
    Vec2 gravity{0, -10};
    int stepsPerSecond = 60;
    int subSteps = 1;
    int velocityIterations = 8;
    int positionIterations = 3;
    bool allowSleep = true;
    bool continuous = true;
    bool warmStarting = true;
    Extras extras;

    bool operator==(const World&) const = default;
};

template <>
struct Traits<World> {
    static constexpr KindInfo info{.one = QT_TRANSLATE_NOOP("Kind", "world")};
    static std::vector<Property<World>> properties();
};

} // namespace topple
