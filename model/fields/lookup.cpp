#include "model/fields/lookup.h"

#include "model/fields/controls.h"

#include <charconv>

namespace topple {
namespace {

/// Converts a Value, a CustomValue or what a script shows. A vector or an outline is no scalar, and gives none.
Scalar scalarOf(const auto& value) {
    return std::visit(
        []<class Content>(const Content& content) -> Scalar {
            if constexpr (std::is_floating_point_v<Content>)
                return double(content);
            else if constexpr (std::is_constructible_v<Scalar, Content>)
                return content;
            else if constexpr (requires { content.text(); })
                return content.text();
            else
                return {};
        },
        value);
}

Scalar scalarNamed(const std::string& name, const auto& entries) {
    const auto found = std::ranges::find_if(entries, [&](const auto& entry) { return entry.name == name; });
    return found == entries.end() ? Scalar() : scalarOf(found->value);
}

/// The function gives the new value for the old one, or nothing if a property of that type cannot take it.
void setCustomProperty(Draft& draft, const NamedValue& named, const std::string& refusal, const auto& replace) {
    const auto change = [&](auto& item) {
        const auto property = std::ranges::find(item.extras.custom, named.key, &CustomProperty::name);
        const std::optional<CustomValue> value =
            property == item.extras.custom.end() ? std::nullopt : replace(property->value);
        value ? void(property->value = *value) : draft.refuse(refusal, named.key);
    };
    if (named.item == ItemRef())
        change(draft.scene.world);
    else
        withKind(named.item.kind, [&]<class Item>() { draft.change<Item>(named.item, change); });
}

std::optional<CustomValue> withNumber(const CustomValue& old, double number) {
    if (!std::isfinite(number))
        return std::nullopt;
    if (std::holds_alternative<bool>(old))
        return number != 0;
    if (std::holds_alternative<std::int64_t>(old) && number == std::floor(number) && std::abs(number) < 1e18)
        return std::int64_t(number);
    if (std::holds_alternative<std::int64_t>(old) || std::holds_alternative<double>(old))
        return number;
    return std::nullopt;
}

std::optional<CustomValue> withText(const CustomValue& old, const std::string& text) {
    if (const auto color = std::holds_alternative<Color>(old) ? Color::parse(text) : std::nullopt)
        return *color;
    return std::holds_alternative<std::string>(old) ? std::optional<CustomValue>(text) : std::nullopt;
}

} // namespace

double numberIn(const Scalar& scalar) {
    const auto convert = []<class Content>(const Content& content) -> double {
        if constexpr (std::is_arithmetic_v<Content>)
            return double(content);
        return NAN;
    };
    return std::visit(convert, scalar);
}

Scalar NamedValue::read(const WorldState& state, double time) const {
    const Scene& scene = state.scene;
    if (!scene.contains(item))
        return {};
    switch (source) {
    case Source::Shown: return scalarNamed(key, state.values);
    case Source::Clock: return time;
    case Source::CustomProperty: return scalarNamed(key, customPropertiesOf(scene, item));
    case Source::Control: {
        const std::optional<float> amount = valueOf(*scene.find<Control>(item), state);
        return amount ? Scalar(*amount / shownScale(unitIn(scene))) : Scalar();
    }
    case Source::Member: break;
    }
    const std::optional<Member> member = findMember(scene, item, key);
    const Value value = member ? member->read({scene, state}) : Value();
    if (const auto* index = std::get_if<std::int64_t>(&value); index && member->info->kind == ValueKind::Choice)
        return std::string(member->info->choices[*index]);
    return scalarOf(value);
}

Unit NamedValue::unitIn(const Scene& scene) const {
    if (source == Source::Control && scene.contains(item))
        return unitOf(*scene.find<Control>(item), scene);
    const auto member = source == Source::Member ? findMember(scene, item, key) : std::nullopt;
    return member ? member->info->unit : source == Source::Clock ? Unit::Second : Unit::None;
}

void NamedValue::set(Draft& draft, double number, When when) const {
    const auto member = source == Source::Member ? findMember(draft.scene, item, key) : std::nullopt;
    if (member)
        member->setNumber(draft, number, when);
    else if (source == Source::Control)
        moveControl(draft, item.idOf<Control>(), float(number * shownScale(unitIn(draft.scene))));
    else if (source == Source::CustomProperty)
        setCustomProperty(draft, *this, "cannot be set to this number",
                          [number](const CustomValue& old) { return withNumber(old, number); });
    else
        draft.refuse("can only be read", key);
}

void NamedValue::setText(Draft& draft, const std::string& text) const {
    const auto member = source == Source::Member ? findMember(draft.scene, item, key) : std::nullopt;
    if (member)
        member->setText(draft, text);
    else if (source == Source::CustomProperty)
        setCustomProperty(draft, *this, "cannot be set to this text",
                          [&text](const CustomValue& old) { return withText(old, text); });
    else
        draft.refuse("cannot be set to a text", key);
}

std::optional<BodyId> bodyIdIn(std::string_view text) {
    std::uint32_t id = 0;
    const char* end = text.data() + text.size();
    const bool isId = text.size() > 1 && text.front() == '#' && std::from_chars(text.data() + 1, end, id).ptr == end;
    return isId ? std::optional(BodyId{id}) : std::nullopt;
}

std::vector<NamedValue> Lookup::find(const std::string& name, BodyId carrier) {
    using Source = NamedValue::Source;
    const Scene& scene = state_.scene;
    if (std::ranges::count(state_.values, name, &ShownValue::name) > 0)
        return {{Source::Shown, {}, name}};
    if (name == "time")
        return {{Source::Clock, {}, name}};
    const std::array owners{ItemRef(carrier), ItemRef()};
    for (const ItemRef owner : owners) {
        const std::optional<Member> member = findMember(scene, owner, name);
        if (member && !member->isOfShapes() && member->field->canBePlotted())
            return {{Source::Member, owner, name}};
    }

    Matches matches;
    for (const Gauge& gauge : ofKind<Gauge>(scene)) {
        if (gauge.name == name && !name.empty())
            matches.push_back(
                {Source::Member, gauge.id, std::array{"length", "angle", "speed", "time"}[std::size_t(gauge.type)]});
    }
    for (const Control& control : ofKind<Control>(scene)) {
        if (control.name == name && !name.empty())
            matches.push_back({Source::Control, control.id, name});
    }
    if (!matches.empty())
        return matches;

    // The names of both items and members may hold dots.
    for (auto dot = name.find('.'); dot != std::string::npos; dot = name.find('.', dot + 1)) {
        const ItemRef byId = bodyIdIn(name.substr(0, dot)).value_or(kWorld);
        const std::span<const ItemRef> items =
            scene.bodies.contains(byId.body()) ? std::span(&byId, 1) : itemsNamed(name.substr(0, dot));
        const std::string rest = name.substr(dot + 1);
        for (auto item = items.begin(); item != items.end() && matches.size() < 2; ++item)
            addMembers(matches, *item, rest);
    }
    for (const ItemRef owner : owners) {
        if (matches.empty() && scene.contains(owner))
            addMembers(matches, owner, name);
    }
    return matches;
}

void Lookup::addMembers(Matches& matches, ItemRef item, const std::string& name) const {
    if (const auto member = findMember(state_.scene, item, name); member && member->isReadable())
        matches.push_back({NamedValue::Source::Member, item, name});
    if (std::ranges::count(customPropertiesOf(state_.scene, item), name, &CustomProperty::name) > 0)
        matches.push_back({NamedValue::Source::CustomProperty, item, name});
}

std::span<const ItemRef> Lookup::itemsNamed(const std::string& name) {
    if (!itemsByName_) {
        itemsByName_.emplace();
        Kinds::forEach([this]<class Item>() {
            for (const Item& item : ofKind<Item>(state_.scene)) {
                if (!item.name.empty())
                    (*itemsByName_)[item.name].emplace_back(item.id);
            }
        });
    }
    const auto found = itemsByName_->find(name);
    return found == itemsByName_->end() ? std::span<const ItemRef>() : found->second;
}

} // namespace topple
