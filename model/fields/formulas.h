#pragma once

#include "model/core/formula.h"
#include "model/fields/lookup.h"

namespace topple {

/// A property that holds a formula, with the field whose place it takes and the property that has that field.
struct FormulaTarget {
    ItemKind kind;
    std::string_view formula;
    std::string_view field;
    std::string_view property;
};

inline constexpr auto kFormulaTargets = std::to_array<FormulaTarget>({
    {kKindOf<Force>, "xFormula", "force.x", "force"},
    {kKindOf<Force>, "yFormula", "force.y", "force"},
    {kKindOf<Force>, "torqueFormula", "torque", "torque"},
    {ItemKind::Joint, "speedFormula", "motorSpeed", "motorSpeed"},
    {ItemKind::Body, "vxFormula", "linearVelocity.x", "linearVelocity"},
    {ItemKind::Body, "vyFormula", "linearVelocity.y", "linearVelocity"},
    {ItemKind::Body, "spinFormula", "angularVelocity", "angularVelocity"},
});

/// The field for the formula that can take this one's place, or null.
const Field* formulaFieldOf(const Field& field);

/// The names that the scene's formulas and its table of trials use.
Strings namesInFormulasOf(const Scene& scene);

/// Works formulas out at one instant. `t` is the time, and any other name is looked up. Values are in stored units.
class FormulaScope {
public:
    /// The function is asked for the state only when a formula needs it, and then only once.
    FormulaScope(std::function<const WorldState&()> state, double time) : stateOf_(std::move(state)), time_(time) {}

    /// Returns the value, which is NaN if something has not been measured, or else what is wrong.
    std::variant<double, std::string> valueOf(std::string_view text);
    /// Returns the one value of that name, or what is wrong.
    std::variant<NamedValue, std::string> find(const std::string& name);
    double read(const NamedValue& value);

    /// If set, it says why a formula may not use a value, or nothing.
    std::function<std::string(const NamedValue&)> refusalOf;

private:
    std::function<const WorldState&()> stateOf_;
    double time_;
    const WorldState* state_ = nullptr;
    std::optional<Lookup> lookup_;
};

} // namespace topple
