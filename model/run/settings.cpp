#include "model/run/settings.h"

#include "model/edit/draft.h"
#include "model/scene/validation.h"

#include <bit>

namespace topple {
namespace {

void putValue(ByteWriter& out, const Value& value) {
    out.put(std::uint8_t(value.index()));
    const auto put = [&]<class T>(const T& content) {
        if constexpr (std::is_arithmetic_v<T>)
            out.put(content);
        else if constexpr (std::is_same_v<T, Vec2>)
            out.put(std::bit_cast<std::uint64_t>(content));
        else if constexpr (std::is_same_v<T, Color>)
            out.put(std::bit_cast<std::uint32_t>(content));
        else if constexpr (std::is_same_v<T, std::string>)
            out.putBlock(content);
    };
    std::visit(put, value);
}

Value takeValue(ByteReader& in) {
    const auto index = in.take<std::uint8_t>();
    const auto is = [index](const Value& sample) { return index == sample.index(); };
    return is(false)            ? Value(in.takeFlag())
           : is(std::int64_t{}) ? Value(in.take<std::int64_t>())
           : is(0.0F)           ? Value(in.takeFloat())
           : is(Vec2{})         ? Value(in.take<Vec2>())
           : is(Color{})        ? Value(in.take<Color>())
           : is(std::string())  ? Value(in.takeText())
                                : Value();
}

/// A Value has no room for a double, so a custom value is kept as hexadecimal digits.
Value packed(const CustomValue& value) {
    ByteWriter out;
    const auto put = [&]<class T>(const T& content) {
        out.put(std::is_same_v<T, double>);
        if constexpr (std::is_same_v<T, double>)
            out.put(content);
        else
            putValue(out, content);
    };
    std::visit(put, value);
    return toHex(out.bytes());
}

/// Empty for bytes that are no custom value.
std::optional<CustomValue> unpacked(const Value& value) {
    const auto convert = []<class T>(const T& content) -> std::optional<CustomValue> {
        if constexpr (std::is_constructible_v<CustomValue, T>)
            return content;
        return std::nullopt;
    };
    try {
        const auto* digits = std::get_if<std::string>(&value);
        const Bytes bytes = digits ? fromHex(*digits) : Bytes();
        ByteReader in(bytes, true);
        return in.takeFlag() ? in.take<double>() : std::visit(convert, takeValue(in));
    } catch (const DamagedBytes&) {
        return std::nullopt;
    }
}

Value customValueOf(const Extras& extras, std::string_view name) {
    const std::optional<CustomValue> value = customValueNamed(extras, name);
    return value ? packed(*value) : Value();
}

/// Returns false if the item cannot take the value.
template <class Item>
bool applySetting(Item& item, const std::string& key, const Value& value, const Scene& design) {
    if (key.starts_with(kCustomPrefix)) {
        setCustomValue(item.extras, validUtf8(key.substr(kCustomPrefix.size())), unpacked(value));
        return true;
    }
    if constexpr (std::is_same_v<Item, Image>) {
        for (const Image& other : key == "picture" ? ofKind<Image>(design) : Table<Image>()) {
            if (value == Value(other.picture.key))
                return item.picture = other.picture, true;
        }
    }
    const Property<Item>* property = findProperty(item, key);
    if (!property || !isSettable(kKindOf<Item>, *property) || !property->refusal(value).empty())
        return key == "hidden";
    property->set(item, value);
    return true;
}

} // namespace

bool isSettable(ItemKind kind, const PropertyInfo& property) {
    if (kind == ItemKind::World)
        return property.key == "gravity" || property.key == "allowSleep";
    return !property.fixed && property.kind != ValueKind::Reference && property.kind != ValueKind::Outline &&
           isScriptable(kind) && infoOf(kind).hasPlace;
}

Value propertyValue(const Scene& scene, ItemRef ref, std::string_view key) {
    Value value;
    withKind(ref.kind, [&]<class Item>() {
        const Item* item = scene.find<Item>(ref);
        if (const Property<Item>* property = item ? findProperty(*item, key) : nullptr)
            value = property->get(*item);
        else if (item && key.starts_with(kCustomPrefix))
            value = customValueOf(item->extras, key.substr(kCustomPrefix.size()));
        else if (item && key == "hidden")
            value = scene.metadata.of(ref).hidden;
    });
    return value;
}

template <class Item>
void Settings::note(ItemRef ref, const Item& before, const Item& after) {
    for (const Property<Item>& property : propertiesOf<Item>()) {
        if (Value value = property.get(after); property.appliesTo(after) && value != property.get(before))
            values_[ref][std::string(property.key)] = std::move(value);
    }
    for (const Extras* extras : {&before.extras, &after.extras}) {
        for (const auto& [name, own] :
             before.extras == after.extras ? std::span<const CustomProperty>() : extras->custom) {
            if (Value value = customValueOf(after.extras, name); value != customValueOf(before.extras, name))
                values_[ref][std::string(kCustomPrefix) + name] = std::move(value);
        }
    }
    if constexpr (std::is_same_v<Item, Image>) {
        if (before.picture.key != after.picture.key)
            values_[ref]["picture"] = after.picture.key;
    }
    if constexpr (HasShapes<Item>) {
        for (std::uint32_t index = 0; index < after.shapes.size(); ++index)
            note({ItemKind::Shape, ref.id, index}, before.shapes[index], after.shapes[index]);
    }
}

void Settings::note(const Scene& before, const Scene& after, const Patch& patch) {
    if (patch.world)
        note({}, before.world, after.world);
    Kinds::forEach([&]<class Item>() {
        for (const Change<Item>& change : ofKind<Item>(patch))
            note(change.id(), *change.before, *change.after);
    });
    for (const ItemRef item : patch.metadata)
        values_[item]["hidden"] = after.metadata.of(item).hidden;
}

void Settings::forgetIf(const std::function<bool(ItemRef, const std::string&)>& isOutdated) {
    for (auto entry = values_.begin(); entry != values_.end();) {
        std::erase_if(entry->second, [&](const auto& value) { return isOutdated(entry->first, value.first); });
        entry = entry->second.empty() ? values_.erase(entry) : std::next(entry);
    }
}

void Settings::forgetBody(BodyId id) {
    values_.erase(id);
    values_.erase(values_.lower_bound({ItemKind::Shape, number(id)}),
                  values_.lower_bound({ItemKind::Shape, number(id) + 1}));
}

void Settings::applyTo(Scene& scene, const Scene& design) {
    if (values_.empty())
        return;
    Draft draft(scene, nullptr);
    std::erase_if(values_, [&](const auto& entry) {
        bool isSound = false;
        withKind(entry.first.kind, [&]<class Item>() {
            draft.change<Item>(entry.first, [&](Item& item) {
                Item changed = item;
                for (const auto& [key, value] : entry.second) {
                    if (!applySetting(changed, key, value, design))
                        return;
                }
                if constexpr (HasId<Item>)
                    isSound = problemsOf(changed, scene).empty();
                else
                    isSound = problemsOf(changed).empty();
                if (isSound)
                    item = std::move(changed);
            });
        });
        if (const auto hidden = entry.second.find("hidden");
            isSound && hidden != entry.second.end() && entry.first.kind >= ItemKind::Body)
            draft.scene.metadata.change(entry.first,
                                        [&](EditorMetadata& own) { own.hidden = hidden->second == Value(true); });
        return !isSound;
    });
    scene = std::move(draft.scene);
}

Bytes Settings::capture() const {
    ByteWriter out;
    for (const auto& [item, values] : values_) {
        for (const auto& [key, value] : values) {
            out.put(item.kind);
            out.put(item.id);
            out.put(item.index);
            out.putBlock(key);
            putValue(out, value);
        }
    }
    return out.bytes();
}

void Settings::restore(ByteReader in) {
    while (!in.atEnd()) {
        const ItemRef item{in.take<ItemKind>(), in.take<std::uint32_t>(), in.take<std::uint32_t>()};
        const std::string key = in.takeBlock();
        values_[item][key] = takeValue(in);
    }
}

} // namespace topple
