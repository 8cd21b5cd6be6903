#include "io/formats/rube/rube_values.h"

#include "model/workspace/qt_text.h"

#include <bit>
#include <charconv>
#include <set>

namespace topple::rube {
namespace {

/// Returns nothing unless the text is eight hex digits.
std::optional<float> floatFromBits(std::string_view text) {
    std::uint32_t bits = 0;
    const char* end = text.data() + text.size();
    const bool isHex = text.size() == 8 && std::from_chars(std::to_address(text.begin()), end, bits, 16).ptr == end;
    return isHex ? std::optional(std::bit_cast<float>(bits)) : std::nullopt;
}

float readAnyFloat(const Json& value) {
    const std::optional<float> number = floatFromBits(value.text());
    return number ? *number : value.toFloat(0);
}

Color readColor(const Json& value) {
    const std::vector<Json> channels = value.expectArray().elements();
    if (channels.size() != 4)
        value.fail("a colour has four numbers from 0 to 255");
    const auto channel = [&](std::size_t i) {
        return std::uint8_t(std::clamp<std::int64_t>(channels[i].toInteger(), 0, 255));
    };
    return {channel(0), channel(1), channel(2), channel(3)};
}

std::optional<CustomValue> readCustomValue(const Json& entry) {
    if (entry["int"].exists())
        return entry["int"].toInteger(0);
    if (entry["float"].exists()) {
        if (std::string spelling = spellingIfBad(entry["float"]); !spelling.empty())
            return spelling;
        // By way of the shortest text, so that 7.7 does not show as 7.699999809.
        JsonWriter text;
        text.value(readFloat(entry["float"]));
        return QByteArray(text.text().data(), qsizetype(text.text().size())).toDouble();
    }
    if (entry["string"].exists())
        return entry["string"].toString({});
    if (entry["bool"].exists())
        return entry["bool"].toBool(false);
    if (entry["vec2"].exists())
        return readVec2(entry["vec2"]);
    if (entry["color"].exists())
        return readColor(entry["color"]);
    return {};
}

struct CustomValueWriter {
    JsonWriter& out;

    void operator()(bool flag) const { out.field("bool", flag); }
    void operator()(std::int64_t integer) const { out.field("int", integer); }
    void operator()(double number) const { out.field("float", float(number)); }
    void operator()(const std::string& text) const { out.field("string", text); }
    void operator()(Vec2 vector) const { writeVec2(out, "vec2", vector); }
    void operator()(Color color) const {
        out.key("color").beginArray().value(color.red).value(color.green).value(color.blue).value(color.alpha).end();
    }
};

} // namespace

float readFloat(const Json& value) {
    const float number = readAnyFloat(value);
    return std::isfinite(number) ? number : 0;
}

std::string spellingIfBad(const Json& value) {
    if (value.type() == Json::Type::Null)
        return "null";
    const float number = value.isNumber() || value.isString() ? readAnyFloat(value) : 0;
    return std::isfinite(number) ? "" : std::isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity";
}

bool findBadNumbers(const Json& value, const std::string& name, BadNumbers& bad) {
    const std::string spelling = spellingIfBad(value);
    bool found = !spelling.empty();
    if (found)
        bad.add(name, spelling);
    for (const Json& element : value.isArray() ? value.elements() : std::vector<Json>())
        found |= findBadNumbers(element, name, bad);
    for (const char* key : {"x", "y", "center", "radius", "vertices", "vertex1", "vertex2"})
        found |= value[key].exists() && findBadNumbers(value[key], fmt::format("{}.{}", name, key), bad);
    return found;
}

Vec2 readVec2(const Json& value) {
    if (value.isObject())
        return {readFloat(value["x"]), readFloat(value["y"])};
    if (value.isArray() || readFloat(value) != 0)
        value.fail("a vector is {\"x\": …, \"y\": …} or 0");
    return {};
}

Points readPoints(const Json& value) {
    const std::vector<Json> xs = value.expectObject()["x"].expectArray().elements();
    const std::vector<Json> ys = value["y"].expectArray().elements();
    if (xs.size() != ys.size())
        value.fail(fmt::format("has {} values for x but {} for y", xs.size(), ys.size()));
    Points points;
    for (std::size_t i = 0; i < xs.size(); ++i)
        points.push_back({readFloat(xs[i]), readFloat(ys[i])});
    return points;
}

std::vector<CustomProperty> readCustomProperties(const Json& list, const std::string& place, Report& report) {
    std::vector<CustomProperty> properties;
    std::set<std::pair<QString, std::size_t>> taken; // One name may stand once for each type.
    for (const Json& entry : list.optionalList()) {
        const QString name = toQt(entry["name"].toString({}));
        const auto value = readCustomValue(entry);
        if (value && taken.emplace(name, value->index()).second)
            properties.push_back({toStd(name), *value});
        else
            report.addMinor(
                place,
                fmt::format("the custom property \"{}\" was dropped, as its type is unknown or its name is taken",
                            toStd(name.left(40))));
    }
    return properties;
}

void writeVec2(JsonWriter& out, std::string_view key, Vec2 vector) {
    out.key(key).beginObject(JsonWriter::Layout::Inline).field("x", vector.x).field("y", vector.y).end();
}

void writePoints(JsonWriter& out, std::string_view key, const Points& points) {
    out.key(key).beginObject();
    for (const auto& [axis, member] : {std::pair{"x", &Vec2::x}, std::pair{"y", &Vec2::y}}) {
        out.key(axis).beginArray(JsonWriter::Layout::Inline);
        for (const Vec2& point : points)
            out.value(point.*member);
        out.end();
    }
    out.end();
}

void writeCustomProperties(JsonWriter& out, const std::vector<CustomProperty>& properties, const std::string& place,
                           Report& report) {
    if (properties.empty())
        return;
    out.key("customProperties").beginArray();
    for (const auto& [name, value] : properties) {
        out.beginObject(JsonWriter::Layout::Inline).field("name", name);
        if (const auto* integer = std::get_if<std::int64_t>(&value);
            integer && !std::in_range<std::int32_t>(*integer)) {
            out.field("string", std::to_string(*integer));
            report.addMinor(place, "a custom integer of more than 32 bits became a string");
        } else {
            std::visit(CustomValueWriter{out}, value);
        }
        out.end();
    }
    out.end();
}

} // namespace topple::rube
