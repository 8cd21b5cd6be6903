#include "model/systems/run_warnings.h"

#include "model/edit/arrange/overrides.h"
#include "model/fields/formulas.h"
#include "model/fields/trial_table.h"
#include "model/physics/liquid/liquid_tuning.h"
#include "model/scene/diagnostics/warning_list.h"
#include "model/scene/state/pools.h"
#include "model/systems/script_warnings.h"

namespace topple {
namespace {

void warnOfFormulas(const Scene& scene, WarningList& list) {
    std::optional<WorldState> state;
    const auto start = [&]() -> const WorldState& { return state ? *state : state.emplace(WorldState::of(scene)); };
    FormulaScope scope(start, 0);
    const auto check = [&](const std::string& place, const std::string& formula) {
        if (const auto value = formula.empty() ? 0.0 : scope.valueOf(formula);
            std::holds_alternative<std::string>(value))
            list.add(place, "its formula cannot be worked out: {}", {}, std::get<std::string>(value));
    };
    Kinds::forEach([&]<class Item>() {
        for (const Property<Item>& property : propertiesOf<Item>()) {
            for (const Item& item : property.isFormula ? ofKind<Item>(scene) : Table<Item>()) {
                if (const auto formula = std::get<std::string>(property.get(item));
                    !formula.empty() && property.appliesTo(item))
                    check(describe(item), formula);
            }
        }
    });
    const Trials& trials = scene.view.trials;
    check("the condition of the trials", trials.when);
    for (const std::string& column : trials.columns) {
        if (const std::string cause = whyNoTrialColumn(column, start()); !cause.empty())
            list.add(fmt::format("the trials' column \"{}\"", firstCharacters(column, 40)), "it stays empty: {}", {},
                     cause);
    }
    if (trials.range && std::ranges::count(ofKind<Control>(scene), trials.range->control, &Control::name) == 0)
        list.add("the range of the trials", "no slider is named \"{}\"", {},
                 firstCharacters(trials.range->control, 40));
}

void warnOfLiquids(const Scene& scene, WarningList& list) {
    for (const float size = particleSizeOf(scene); const Liquid& liquid : ofKind<Liquid>(scene)) {
        const double thickest =
            tuning::liquid::kLargestDiffusion * size * size * tuning::liquid::kMaxSubSteps / scene.timeAt(1);
        if (liquid.viscosity > thickest)
            list.add(describe(liquid), "with particles this small its viscosity counts as {} m²/s; make them larger",
                     {}, numberText(thickest, 2));
        if (liquid.particleSize && *liquid.particleSize < size)
            list.add(describe(liquid), "its particles are {} m wide, as smaller ones would be too many", {},
                     numberText(size, 2));
    }
}

template <class Item>
bool isOverrideKey(const std::string& key) {
    bool isKnown =
        key.starts_with(kCustomPrefix) || std::ranges::count(propertiesOf<Item>(), key, &Property<Item>::key) > 0;
    if constexpr (HasShapes<Item>)
        isKnown |= key == "shapes" || isOverrideKey<Shape>(key);
    return isKnown;
}

void warnOfOverrides(const Scene& scene, WarningList& list) {
    for (const ItemRef item : scene.metadata.items()) {
        for (const std::string& key : overridesOf(scene.metadata.of(item).prefab)) {
            withKind<Kinds>(item.kind, [&]<class Item>() {
                if (!isOverrideKey<Item>(key))
                    list.add(describe(item, scene),
                             "its override \"{}\" names no property, such as \"friction\", and so keeps no value", {},
                             firstCharacters(key, 40));
            });
        }
    }
}

} // namespace

std::vector<Warning> allWarningsOf(const Scene& scene) {
    WarningList list;
    warnOfFormulas(scene, list);
    warnOfLiquids(scene, list);
    warnOfOverrides(scene, list);
    std::vector<Warning> warnings = scriptWarningsOf(scene);
    std::ranges::move(list.take(), std::back_inserter(warnings));
    std::ranges::move(warningsOf(scene), std::back_inserter(warnings));
    return warnings;
}

} // namespace topple
