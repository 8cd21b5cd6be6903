#pragma once

#include "model/core/formula.h"
#include "model/fields/lookup.h"
#include "model/history/search/step_search.h"

namespace topple {

/// Finds where a formula such as "crate.y < 0" becomes true. Its values are in the units that the tables show. A name
/// that several bodies share stands for each of them in turn, and so does "any".
class Condition : public StepTest {
public:
    /// Returns the condition, or what is wrong with the text. The state is any of the take's.
    static std::variant<Condition, std::string> parse(std::string_view text, const Scene& design,
                                                      const WorldState& state);

    std::optional<Finding> look(const WorldState* before, const WorldState& state, std::int64_t step) override;

private:
    /// What one name of the formula stands for.
    struct Binding {
        std::string bodyName; ///< It is set if the name is of a member of all the bodies that are called so.
        std::vector<NamedValue> values;
        double scale = 1;
    };

    explicit Condition(Formula formula) : formula_(std::move(formula)) {}
    static Binding bind(const std::string& name, const WorldState& state);

    Formula formula_;
    std::vector<Binding> bindings_;
    Table<Body> boundBodies_;
    std::size_t boundValueCount_ = 0;
    std::set<ItemRef> holding_; ///< For whom the formula held at the step before.
};

} // namespace topple
