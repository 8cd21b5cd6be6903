#include "model/fields/members.h"

#include <array>
#include <map>
#include <ranges>

namespace topple {
namespace {

using MemberTable = std::map<std::string, std::vector<const Field*>, std::less<>>;

const MemberTable& membersOf(ItemKind kind) {
    static const auto tables = [] {
        std::array<MemberTable, ItemTypes::kCount> all;
        const auto add = [&all](ItemKind to, ItemKind from) {
            for (const Field& field : fieldsOf(from)) {
                all[std::size_t(to)][field.key].push_back(&field);
                if (!field.shortName.empty())
                    all[std::size_t(to)][std::string(field.shortName)].push_back(&field);
            }
        };
        for (std::size_t index = 0; index < all.size(); ++index)
            add(ItemKind(index), ItemKind(index));
        add(ItemKind::Body, ItemKind::Shape);
        return all;
    }();
    return tables[std::size_t(kind)];
}

} // namespace

void Member::write(Draft& draft, const Value& value, When when) const {
    if (!isOfShapes())
        return field->write(draft, item, value, when);
    for (ItemRef shape(ItemKind::Shape, item.id); draft.scene.contains(shape); ++shape.index) {
        if (field->declarationFor(draft.scene, shape))
            field->write(draft, shape, value, when);
    }
}

void Member::setNumber(Draft& draft, double number, When when) const {
    if (!field->takesNumbers())
        return draft.refuse(field->write ? "cannot be set to a number" : "can only be read", field->label);
    // The bounds only keep the conversions defined: they lie outside every range, and NaN is refused as a float.
    Value value = float(std::clamp(number, -1e38, 1e38));
    if (info->kind == ValueKind::Flag && !std::isnan(number))
        value = number != 0;
    else if (info->kind == ValueKind::Integer && !std::isnan(number))
        value = std::int64_t(std::llround(std::clamp(number, -1e18, 1e18)));
    if (const std::string refusal = info->refusal(value); !refusal.empty())
        return draft.refuse(refusal, field->label);
    write(draft, value, when);
}

void Member::setText(Draft& draft, const std::string& text) const {
    Value value = text;
    if (info->kind == ValueKind::Choice) {
        const auto found = std::ranges::find(info->choices, text);
        if (found == info->choices.end())
            return draft.refuse("must be one of " + joined(Strings(info->choices.begin(), info->choices.end()), ", "),
                                field->label);
        value = std::int64_t(found - info->choices.begin());
    } else if (info->kind == ValueKind::Colour) {
        const std::optional<Color> color = Color::parse(text);
        if (!color)
            return draft.refuse("must be a colour such as \"#e4726b\"", field->label);
        value = *color;
    }
    if (const std::string refusal = field->write ? info->refusal(value) : "can only be read"; !refusal.empty())
        return draft.refuse(refusal, field->label);
    write(draft, value, When::Now);
}

std::span<const Field* const> fieldsNamed(ItemKind kind, std::string_view name) {
    const MemberTable& members = membersOf(kind);
    const auto found = members.find(name);
    return found == members.end() ? std::span<const Field* const>() : found->second;
}

MotionPart motionPartNamed(std::string_view name) {
    using Entry = std::pair<std::string_view, MotionPart>;
    static const auto entries = [] {
        std::vector<Entry> all;
        for (const auto& [key, fields] : membersOf(ItemKind::Body)) {
            if (fields.front()->motionPart)
                all.emplace_back(key, fields.front()->motionPart);
        }
        std::ranges::sort(all, {}, [](const Entry& entry) { return entry.first.size(); }); // Short names are used most.
        return all;
    }();
    for (const auto& [key, part] : entries) {
        if (key == name)
            return part;
    }
    return nullptr;
}

std::set<std::string> memberNamesOf(ItemKind kind) {
    const auto names = std::views::keys(membersOf(kind));
    return {names.begin(), names.end()};
}

std::optional<Member> findMember(const Scene& scene, ItemRef item, std::string_view name) {
    for (const Field* field : fieldsNamed(item.kind, name)) {
        if (const PropertyInfo* info = field->declarationFor(scene, {field->owner, item.id, item.index}))
            return Member{item, field, info};
    }
    return std::nullopt;
}

const Field* findField(const Scene& scene, ItemRef item, const std::string& key) {
    const std::optional<Member> member = findMember(scene, item, key);
    return member && !member->isOfShapes() && member->field->key == key ? member->field : nullptr;
}

const std::vector<CustomProperty>& customPropertiesOf(const Scene& scene, ItemRef item) {
    const Extras* extras = &scene.world.extras;
    withKind(item.kind, [&]<class Item>() { extras = &scene.find<Item>(item)->extras; });
    return extras->custom;
}

std::set<std::string> customNamesOf(const Scene& scene) {
    std::set<std::string> names;
    const auto add = [&names](const auto& item) {
        for (const CustomProperty& property : item.extras.custom)
            names.insert(property.name);
    };
    add(scene.world);
    Kinds::forEach([&]<class Item>() { std::ranges::for_each(ofKind<Item>(scene), add); });
    for (const Body& body : scene.bodies)
        std::ranges::for_each(body.shapes, add);
    return names;
}

} // namespace topple
