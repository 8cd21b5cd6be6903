#include "model/fields/formulas.h"

namespace topple {

const Field* formulaFieldOf(const Field& field) {
    for (const FormulaTarget& target : kFormulaTargets) {
        if (target.kind == field.owner && target.field == field.key)
            return findField(target.kind, std::string(target.formula));
    }
    return nullptr;
}

Strings namesInFormulasOf(const Scene& scene) {
    Strings names = scene.view.trials.columns; // A column may be a name that is no formula.
    const auto add = [&](const std::string& text) {
        if (const auto parsed = Formula::parse(text); std::holds_alternative<Formula>(parsed))
            std::ranges::copy(std::get<Formula>(parsed).names(), std::back_inserter(names));
    };
    std::ranges::for_each(scene.view.trials.columns, add);
    add(scene.view.trials.when);
    Kinds::forEach([&]<class Item>() {
        for (const Property<Item>& property : propertiesOf<Item>()) {
            for (const Item& item : property.isFormula ? ofKind<Item>(scene) : Table<Item>())
                add(std::get<std::string>(property.get(item)));
        }
    });
    return names;
}

std::variant<NamedValue, std::string> FormulaScope::find(const std::string& name) {
    if (!lookup_)
        lookup_.emplace(*(state_ = &stateOf_()));
    const std::vector<NamedValue> matches = lookup_->find(name);
    if (matches.empty() &&
        (scriptsMention(state_->scene, '"' + name + '"') || scriptsMention(state_->scene, '\'' + name + '\'')))
        return NamedValue{NamedValue::Source::Shown, {}, name};
    if (matches.size() != 1)
        return fmt::format("{} named \"{}\"", matches.empty() ? "no value is" : "several values are",
                           firstCharacters(name, 60));
    if (const std::string refusal = refusalOf ? refusalOf(matches.front()) : ""; !refusal.empty())
        return fmt::format("\"{}\" {}", firstCharacters(name, 60), refusal);
    return matches.front();
}

double FormulaScope::read(const NamedValue& value) {
    return numberIn(value.read(*state_, time_));
}

std::variant<double, std::string> FormulaScope::valueOf(std::string_view text) {
    const auto parsed = Formula::parse(text);
    if (const auto* error = std::get_if<std::string>(&parsed))
        return *error;
    std::vector<double> values;
    for (const std::string& name : std::get<Formula>(parsed).names()) {
        const auto found = name == "t" || name == "time" ? NamedValue() : find(name);
        if (const auto* error = std::get_if<std::string>(&found))
            return *error;
        const auto& value = std::get<NamedValue>(found);
        values.push_back(value.source == NamedValue::Source::Clock ? time_ : read(value));
    }
    return std::get<Formula>(parsed).evaluate(values);
}

} // namespace topple
