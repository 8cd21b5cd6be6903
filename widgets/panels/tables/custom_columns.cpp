#include "widgets/panels/tables/custom_columns.h"

#include "model/workspace/qt_text.h"
#include "widgets/values/custom_text.h"

namespace topple {
namespace {

constexpr std::size_t kMaxCustomColumns = 100;
/// A float holds every whole number up to here.
constexpr std::int64_t kLargestExactFloat = 1 << 24;

using Tags = std::vector<CustomProperty>;

template <class Item>
std::vector<const Tags*> tagsIn(ItemKind kind, const Item* item) {
    std::vector<const Tags*> lists;
    if constexpr (HasShapes<Item>) {
        for (const Shape& shape : item&& kind == ItemKind::Shape ? std::span(item->shapes) : std::span<const Shape>())
            lists.push_back(&shape.extras.custom);
    }
    if (item && kind != ItemKind::Shape)
        lists.push_back(&item->extras.custom);
    std::erase_if(lists, [](const Tags* tags) { return tags->empty(); });
    return lists;
}

/// What the values of one name have in common.
struct Column {
    CustomValue example;
    bool isNumeric = true;
    bool hasFractions = false;
    bool hasLargeIntegers = false;

    void add(const CustomValue& value) {
        const auto* integer = std::get_if<std::int64_t>(&value);
        hasFractions |= std::holds_alternative<double>(value);
        hasLargeIntegers |= integer && (*integer > kLargestExactFloat || *integer < -kLargestExactFloat);
        isNumeric &= integer || std::holds_alternative<double>(value);
    }
    ValueKind kind() const {
        return !isNumeric || (hasLargeIntegers && hasFractions) ? ValueKind::Text
               : hasLargeIntegers                               ? ValueKind::Integer
                                                                : ValueKind::Number;
    }
};

Value cellValueOf(const CustomValue& value, ValueKind kind) {
    const auto* integer = std::get_if<std::int64_t>(&value);
    const auto* real = std::get_if<double>(&value);
    if (kind == ValueKind::Text || (!integer && !real))
        return toStd(customValueText(value));
    return integer && kind == ValueKind::Integer
               ? Value(*integer)
               : Value(integer ? float(*integer) : float(std::clamp(*real, -1e38, 1e38)));
}

/// Converts the value to the example's type, as far as the value allows.
Typed<CustomValue> customValueOf(const Value& value, const CustomValue& example) {
    if (const auto* text = std::get_if<std::string>(&value))
        return typedCustomValue(toQt(*text), example);
    if (const auto* integer = std::get_if<std::int64_t>(&value))
        return {*integer};
    const float number = std::get<float>(value);
    if (std::holds_alternative<std::int64_t>(example) && number == std::round(number) && std::abs(number) < 1e15F)
        return {std::int64_t(number)};
    return typedCustomValue(shownNumber(number, Unit::None, Digits::Exact), 0.0);
}

Field fieldOfColumn(ItemKind kind, const QString& name, const Column& column) {
    const auto isCalledSo = [&](const Field& field) {
        return QStringList{toQt(field.key), toQt(field.label)}.contains(name, Qt::CaseInsensitive);
    };
    const double limit = column.kind() == ValueKind::Integer ? 9e15 : 1e38;
    const PropertyInfo info{.minimum = -limit,
                            .maximum = limit,
                            .help = "A custom property",
                            .kind = column.kind(),
                            .optional = true,
                            .searched = column.kind() == ValueKind::Text};
    Field field{kind,
                toStd("custom." + name),
                toStd(std::ranges::any_of(fieldsOf(kind), isCalledSo) ? tr("%1 (custom)").arg(name) : name),
                {info}};
    field.read = [name, kind = column.kind()](const FieldSource& source, ItemRef ref) {
        Value value;
        withKind(ref.kind, [&]<class Item>() {
            const Tags& tags = source.design.find<Item>(ref)->extras.custom;
            if (const auto tag = std::ranges::find(tags, toStd(name), &CustomProperty::name); tag != tags.end())
                value = cellValueOf(tag->value, kind);
        });
        return value;
    };
    field.write = [name, example = column.example](Draft& draft, ItemRef ref, const Value& value, When) {
        const auto set = [&](Tags& tags) {
            if (value == Value() || value == Value(std::string()))
                return void(std::erase_if(tags, [&](const CustomProperty& tag) { return toQt(tag.name) == name; }));
            const auto own = std::ranges::find(tags, toStd(name), &CustomProperty::name);
            const Typed<CustomValue> typed = customValueOf(value, own == tags.end() ? example : own->value);
            if (!typed.refusal.isEmpty())
                draft.refuse(toStd(typed.refusal), toStd(name));
            putCustomProperty(tags, {toStd(name), typed.value});
        };
        withKind(ref.kind,
                 [&]<class Item>() { draft.change<Item>(ref, [&](Item& item) { set(item.extras.custom); }); });
    };
    return field;
}

} // namespace

Fields customFieldsOf(ItemKind kind, const Scene& scene) {
    std::map<QString, Column> columns;
    withKind<Kinds>(holderOf(kind), [&]<class Item>() {
        for (const Item& item : ofKind<Item>(scene)) {
            for (const Tags* tags : tagsIn(kind, &item)) {
                for (const auto& [name, value] : *tags) {
                    if (columns.size() < kMaxCustomColumns || columns.contains(toQt(name)))
                        columns.try_emplace(toQt(name), Column{value}).first->second.add(value);
                }
            }
        }
    });
    Fields fields;
    for (const auto& [name, column] : columns)
        fields.push_back(fieldOfColumn(kind, name, column));
    return fields;
}

bool customFieldsMayDiffer(ItemKind kind, const Scene& before, const Scene& after) {
    bool differ = false;
    withKind<Kinds>(holderOf(kind), [&]<class Item>() {
        differ = std::ranges::any_of(
            ofKind<Item>(after).changesSince(ofKind<Item>(before)), [&](const Change<Item>& change) {
                return !std::ranges::equal(tagsIn(kind, change.before.get()), tagsIn(kind, change.after.get()),
                                           [](const Tags* a, const Tags* b) { return *a == *b; });
            });
    });
    return differ;
}

} // namespace topple
