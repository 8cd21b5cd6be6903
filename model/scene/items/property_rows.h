#pragma once

#include "model/scene/items/kinds.h"

/// The words in which a kind declares its properties.
namespace topple::rows {

inline constexpr double kFar = kWorldLimit;
inline constexpr double kMinSize = 0.002;
inline constexpr double kMaxSize = 20'000;
inline constexpr double kMaxForce = 1e12;

template <class Field>
constexpr bool kIsOptional = false;
template <class Field>
constexpr bool kIsOptional<std::optional<Field>> = true;

template <class Field>
constexpr bool kIsWhole = (std::is_integral_v<Field> || std::is_enum_v<Field>) && !std::is_same_v<Field, bool>;

template <class Field>
Value toValue(const Field& field) {
    if constexpr (kIsOptional<Field>)
        return field ? toValue(*field) : Value();
    else if constexpr (std::is_same_v<Field, BodyId>)
        return field == kWorld ? Value() : Value(std::int64_t(field));
    else if constexpr (kIsWhole<Field>)
        return std::int64_t(field);
    else
        return field;
}

template <class Field>
Field fromValue(const Value& value) {
    if constexpr (kIsOptional<Field>)
        return value.index() == 0 ? Field() : fromValue<typename Field::value_type>(value);
    else if constexpr (std::is_same_v<Field, BodyId>)
        return value.index() == 0 ? kWorld : BodyId(std::get<std::int64_t>(value));
    else if constexpr (kIsWhole<Field>)
        return Field(std::get<std::int64_t>(value));
    else
        return std::get<Field>(value);
}

template <class Field>
constexpr ValueKind kindOf() {
    if constexpr (kIsOptional<Field>) {
        return kindOf<typename Field::value_type>();
    } else {
        return std::is_same_v<Field, bool>            ? ValueKind::Flag
               : std::is_same_v<Field, float>         ? ValueKind::Number
               : std::is_same_v<Field, Vec2>          ? ValueKind::Vector
               : std::is_same_v<Field, std::string>   ? ValueKind::Text
               : std::is_same_v<Field, Color>         ? ValueKind::Colour
               : std::is_same_v<Field, Points>        ? ValueKind::Outline
               : IsId<Field>                          ? ValueKind::Reference
               : std::is_same_v<Field, std::uint32_t> ? ValueKind::Bits
               : std::is_enum_v<Field>                ? ValueKind::Choice
                                                      : ValueKind::Integer;
    }
}

/// A row of a table, with one word for each thing that sets it apart.
template <class Item>
struct Row : Property<Item> {
    Row& range(double low, double high, Unit in = Unit::None) {
        this->minimum = low;
        this->maximum = high;
        this->unit = in;
        return *this;
    }
    Row& within(double size, Unit in = Unit::None) { return range(-size, size, in); }
    Row& oneOf(std::span<const std::string_view> names, std::span<const std::string_view> shown = {}) {
        this->choices = names;
        this->shownChoices = shown;
        return range(0, double(names.size() - 1));
    }
    template <class... Types>
    Row& only(Types... kinds) {
        return with(this->types, ((1U << int(kinds)) | ...));
    }
    template <class... Types>
    Row& except(Types... kinds) {
        return with(this->types, ~((1U << int(kinds)) | ...));
    }
    Row& notBelow(double size) { return with(this->smallest, size); }
    Row& notZero() { return with(this->nonZero, true); }
    Row& since(int version) { return with(this->fileVersion, version); }
    Row& inVersion1(Value empty) { return with(this->emptyInVersion1, std::move(empty)); }
    Row& needed() { return with(this->required, true); }
    Row& filter() { return with(this->group, std::string_view("filter")); }
    Row& counts(int low, int high) { return with(this->fewest, low).with(this->most, high); }
    Row& keyName() { return with(this->kind, ValueKind::Key); }
    Row& cosmetic() { return with(this->effect, Effect::None); }
    Row& matters() { return with(this->effect, Effect::Settings); }
    Row& motion() { return with(this->effect, Effect::Motion); }
    Row& rebuilds() { return with(this->effect, Effect::Rebuild); }
    Row& tip(const char* text) { return with(this->help, std::string(text)); }
    Row& first() { return with(this->placeInSection, -1); }
    Row& last() { return with(this->placeInSection, 1); }
    Row& inColumn(int place) { return with(this->column, place); }
    template <class... Types>
    Row& mattersFor(Types... kinds) {
        return with(this->shownFor, ((1U << int(kinds)) | ...));
    }
    Row& switchesOn(std::string_view flag) { return with(this->switchKey, flag); }
    Row& searchable() { return with(this->searched, true); }
    Row& untypable() { return with(this->fixed, true); }
    Row& paragraph() { return with(this->multiline, true); }
    Row& code() { return with(this->isCode, true).paragraph(); }
    Row& formula() {
        return with(this->isFormula, true)
            .since(3)
            .tip("Such as 3*sqrt(t), with t in seconds. It may name a control, or a value such as ball.x. Its angles "
                 "are in radians, unless written as in 30°");
    }
    Row& orElse(Value (*workOut)(const Item&, const WorldState*)) { return with(this->automatic, workOut); }

private:
    template <class Field>
    Row& with(Field& field, Field value) {
        field = std::move(value);
        return *this;
    }
};

template <class Item, class Field>
Item ownerOf(Field Item::*);

/// Path leads from the item to the field, through nested structs. A key such as "path.speed" names its group too.
template <auto First, auto... Path>
auto row(std::string_view key, const char* label, Section section) {
    using Item = decltype(ownerOf(First));
    using Field = std::remove_cvref_t<decltype(((std::declval<Item&>().*First).*....*Path))>;
    Row<Item> result;
    result.key = key;
    result.group = key.substr(0, key.find('.') == key.npos ? 0 : key.find('.'));
    result.label = label;
    result.kind = kindOf<Field>();
    result.emptyIsWorld = std::is_same_v<Field, BodyId>;
    result.optional = kIsOptional<Field> || result.emptyIsWorld;
    result.section = section;
    if constexpr (kindOf<Field>() == ValueKind::Reference) {
        result.range(0, kMaxId);
        result.target = kKindOf<typename decltype(std::optional(Field()))::value_type>;
    }
    result.get = [](const Item& item) { return toValue(((item.*First).*....*Path)); };
    result.set = [](Item& item, const Value& value) { ((item.*First).*....*Path) = fromValue<Field>(value); };
    return result;
}

/// Every kind has one.
template <class Item>
Row<Item> nameRow(Section section) {
    return row<&Item::name>("name", "Name", section).cosmetic().searchable();
}

/// The row of the type, for a kind whose items keep the type that they are made with.
template <class Item>
Row<Item> typeRow(std::span<const std::string_view> names, std::span<const std::string_view> shown = {}) {
    Row<Item> type = row<&Item::type>("type", "Type", {});
    return type.untypable().searchable().inColumn(1).oneOf(names, shown).needed();
}

inline constexpr Section kPlace{"Place", 2};

/// The row of the body that an item rides on.
template <class Item>
Row<Item> bodyRow(int column, Section section = kPlace) {
    Row<Item> body = row<&Item::body>("body", "Body", section);
    return body.searchable().inColumn(column).tip("The body that it rides on, or the world");
}

} // namespace topple::rows
