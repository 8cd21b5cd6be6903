#include "model/history/search/condition.h"

#include "model/fields/members.h"
#include "model/fields/shown_unit.h"

namespace topple {
namespace {

/// A number may be followed by the unit that it is in anyway.
bool isUnitName(const std::string& name, const View& view) {
    return name == "s" || name == "kg" || name == "N" || name == "J" ||
           (view.gameUnits ? name == "px" || name == "step" || name == "rad" : name == "m");
}

} // namespace

Condition::Binding Condition::bind(const std::string& name, const WorldState& state) {
    Binding binding;
    for (auto dot = name.find('.'); dot != std::string::npos && binding.values.empty(); dot = name.find('.', dot + 1)) {
        const std::string owner = name.substr(0, dot);
        const std::string key = name.substr(dot + 1);
        for (const Body& body : state.scene.bodies) {
            if (owner == "any" ? !body.moves() || !body.enabled : body.name != owner || !body.enabled)
                continue;
            if (const auto member = findMember(state.scene, body.id, key); member && member->isReadable())
                binding.values.push_back({NamedValue::Source::Member, body.id, key});
        }
        binding.bodyName = binding.values.empty() ? "" : owner;
    }
    if (binding.values.empty())
        binding.values = Lookup(state).find(name);
    if (!binding.values.empty()) {
        const NamedValue& value = binding.values.front();
        const auto member =
            value.source == NamedValue::Source::Member ? findMember(state.scene, value.item, value.key) : std::nullopt;
        binding.scale =
            (member ? ShownUnit(*member->info, state.scene.view) : ShownUnit(value.unitIn(state.scene))).scale;
    }
    return binding;
}

std::variant<Condition, std::string> Condition::parse(std::string_view text, const Scene& design,
                                                      const WorldState& state) {
    auto parsed = Formula::parse(replaced(text, "°", ""));
    if (const auto* error = std::get_if<std::string>(&parsed))
        return *error;
    Condition condition(std::get<Formula>(std::move(parsed)));
    const WorldState start = WorldState::of(design);
    std::set<std::string> shared;
    for (const std::string& name : condition.formula_.names()) {
        const Binding binding = std::ranges::max({bind(name, state), bind(name, start)}, {},
                                                 [](const Binding& each) { return each.values.size(); });
        if (binding.values.empty() && !isUnitName(name, design.view) && !scriptsMention(design, '"' + name + '"') &&
            !scriptsMention(design, '\'' + name + '\''))
            return fmt::format("no value is named \"{}\". Names are such as crate.y, #12.speed, any.x and time", name);
        if (binding.values.size() > 1 && binding.bodyName.empty())
            return fmt::format("several values are named \"{}\"", name);
        if (binding.values.size() > 1)
            shared.insert(binding.bodyName);
    }
    if (shared.size() > 1)
        return fmt::format("\"{}\" and \"{}\" both stand for several bodies. Name one by its id, as in #12.x",
                           *shared.begin(), *shared.rbegin());
    return condition;
}

std::optional<Finding> Condition::look(const WorldState* before, const WorldState& state, std::int64_t step) {
    const Strings& names = formula_.names();
    if (!before || !boundBodies_.sharesAllWith(state.scene.bodies) || boundValueCount_ != state.values.size()) {
        boundBodies_ = state.scene.bodies;
        boundValueCount_ = state.values.size();
        bindings_.clear();
        for (const std::string& name : names)
            bindings_.push_back(bind(name, state));
    }
    const auto widest = std::ranges::max_element(
        bindings_, {}, [](const Binding& each) { return std::pair(each.values.size(), !each.bodyName.empty()); });
    const bool hasSubjects = widest != bindings_.end() && !widest->values.empty();

    std::set<ItemRef> holding;
    std::optional<Finding> finding;
    std::vector<double> values(names.size());
    for (std::size_t turn = 0; turn < (hasSubjects ? widest->values.size() : 1); ++turn) {
        const ItemRef subject = hasSubjects ? widest->values[turn].item : ItemRef();
        bool isWhole = true; // A body that is not there meets no condition.
        for (std::size_t i = 0; i < names.size(); ++i) {
            const Binding& binding = bindings_[i];
            if (binding.values.empty()) {
                values[i] = 1;
                isWhole &= isUnitName(names[i], state.scene.view);
                continue;
            }
            NamedValue value = binding.values.front();
            value.item = !binding.bodyName.empty() && binding.bodyName == widest->bodyName ? subject : value.item;
            // Values are floats, so the 0.3 that a table shows must equal the 0.3 that is typed.
            values[i] = numberIn(value.read(state, state.scene.timeAt(step))) * binding.scale;
            values[i] = values[i] == std::floor(values[i]) || !std::isfinite(values[i]) ? values[i]
                                                                                        : roundedToDigits(values[i], 7);
        }
        if (const double result = formula_.evaluate(values); !isWhole || result == 0 || std::isnan(result))
            continue;
        holding.insert(subject);
        if (before && holding_.contains(subject))
            continue;
        if (!finding) {
            Strings parts;
            for (std::size_t i = 0; i < names.size(); ++i) {
                if (!bindings_[i].values.empty())
                    parts.push_back(fmt::format("{} is {}", names[i], numberText(values[i], 5)));
            }
            finding = {step, joined(parts, ", ") +
                                 (subject.kind == ItemKind::Body ? ", for " + describe(subject, state.scene) : "")};
        }
        if (subject.kind == ItemKind::Body)
            finding->bodies.push_back(subject.body());
    }
    holding_ = std::move(holding);
    return finding;
}

} // namespace topple
