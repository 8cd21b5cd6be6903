#include "io/formats/pixel_json.h"

#include "io/formats/json/json_writer.h"
#include "model/fields/shown_unit.h"
#include "model/scene/scene.h"

namespace topple {
namespace {

/// A key that has several units, as a joint's limits do, has none here.
Unit unitOfKey(std::string_view key) {
    static const std::map<std::string_view, Unit> units = [] {
        std::map<std::string_view, Unit> all;
        ItemTypes::forEach([&]<class Item>() {
            for (const PropertyInfo& property : propertiesOf<Item>()) {
                const auto entry =
                    all.try_emplace(property.key.substr(property.key.rfind('.') + 1), property.unit).first;
                entry->second = entry->second == property.unit ? property.unit : Unit::None;
            }
        });
        return all;
    }();
    return units.contains(key) ? units.at(key) : Unit::None;
}

void writeInShownUnits(JsonWriter& out, const Json& value, std::string_view key, bool isOfBody, bool isY,
                       const View& view) {
    const Unit unit = unitOfKey(key);
    const bool turns = unit == Unit::Radian || unit == Unit::RadianPerSecond;
    if (value.isObject() && key != "custom" && key != "scripts") {
        out.beginObject();
        for (const Json& member : value)
            writeInShownUnits(out.key(member.key()), member, member.key(), key == "bodies" || key == "born", false,
                              view);
        out.end();
    } else if (value.isArray()) {
        out.beginArray(JsonWriter::Layout::Inline);
        for (std::size_t index = 0; const Json& element : value)
            writeInShownUnits(out, element, key, isOfBody, index++ == 1 && value.size() == 2, view);
        out.end();
    } else if (value.isNumber() && unit != Unit::None && (!turns || isOfBody)) {
        out.value(roundedToDigits(value.toDouble() * ShownUnit(unit, view, isY || turns).scale, 7) + 0.0);
    } else {
        out.raw(value.serialized());
    }
}

} // namespace

Bytes inShownUnits(const Json& file, const View& view) {
    JsonWriter out;
    writeInShownUnits(out, file, {}, false, false, view);
    return out.bytes();
}

} // namespace topple
