#include "io/formats/topple/property_writer.h"

namespace topple {
namespace {

/// One changed line of a script is then one changed line of the file.
void writeLines(JsonWriter& out, std::string_view text) {
    out.beginArray();
    for (std::size_t end = text.find('\n'); end != text.npos; end = text.find('\n')) {
        out.value(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    out.value(text).end();
}

void writeValue(JsonWriter& out, const PropertyInfo& property, const Value& value) {
    const auto write = [&]<class T>(const T& content) {
        if constexpr (std::is_same_v<T, std::monostate>) {
            out.null();
        } else if constexpr (std::is_same_v<T, Color>) {
            out.value(content.text());
        } else if constexpr (std::is_same_v<T, Points>) {
            out.beginArray();
            for (const Vec2 point : content)
                out.value(point);
            out.end();
        } else {
            out.value(content);
        }
    };
    if (property.kind == ValueKind::Choice)
        out.value(property.choices[std::get<std::int64_t>(value)]);
    else if (property.isCode)
        writeLines(out, std::get<std::string>(value));
    else
        std::visit(write, value);
}

} // namespace

void writeIfSet(JsonWriter& out, const PropertyInfo& property, const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    const bool unset =
        text ? text->empty() : value == Value(Points()) || (value.index() == 0 && !property.emptyIsWorld);
    if (!unset)
        writeValue(out.key(property.keyInFile()), property, value);
}

void writeUnknown(JsonWriter& out, const std::vector<UnknownKey>& keys, std::string_view group) {
    for (const UnknownKey& unknown : keys) {
        if (unknown.group == group)
            out.key(unknown.key).raw(unknown.json);
    }
}

} // namespace topple
