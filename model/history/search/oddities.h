#pragma once

#include "model/history/search/step_search.h"
#include "model/scene/diagnostics/solid_index.h"

#include <unordered_map>

namespace topple {

/// Finds what a sound simulation does not do: a value that is no number, a body that passes through another or gets
/// deep inside one, a leap, and a gain of speed that no neighbour explains.
class Oddities : public StepTest {
public:
    std::optional<Finding> look(const WorldState* before, const WorldState& state, std::int64_t step) override;

private:
    std::optional<Finding> intrusionIn(const WorldState* before, const WorldState& state);
    const IndexedOutline& outlineOf(const Shape& shape);

    Table<Body> bodies_; ///< This keeps the shapes alive that the two caches name.
    std::unordered_map<const Shape*, IndexedOutline> outlines_;
    std::unordered_map<const Shape*, Vec2> middles_;
};

} // namespace topple
