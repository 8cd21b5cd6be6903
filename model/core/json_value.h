#pragma once

#include "model/core/text.h"

#include <concepts>
#include <map>
#include <optional>
#include <variant>

namespace topple {

class JsonValue;
using JsonArray = std::vector<JsonValue>;
using JsonObject = std::map<std::string, JsonValue, Utf16Order>;

/// JSON that owns its parts and can be built up, as a script's variables are. Files are read through Json instead.
/// Reading never fails: what is missing is null, and a value of another type reads as empty.
class JsonValue {
public:
    JsonValue() = default;
    JsonValue(bool flag) : content_(flag) {}
    template <std::integral Integer>
    JsonValue(Integer integer) : content_(std::int64_t(integer)) {}
    /// A whole number that fits becomes an integer.
    JsonValue(double number);
    JsonValue(std::string text) : content_(std::move(text)) {}
    JsonValue(const char* text) : content_(std::string(text)) {}
    JsonValue(JsonArray elements);
    JsonValue(JsonObject members);

    /// Null if the bytes are no JSON in UTF-8.
    static JsonValue parse(const std::string& bytes);

    bool operator==(const JsonValue& other) const;

    bool isNull() const { return std::holds_alternative<std::monostate>(content_); }
    bool isString() const { return std::holds_alternative<std::string>(content_); }
    bool isArray() const { return std::holds_alternative<JsonArray>(content_); }
    bool isObject() const { return std::holds_alternative<JsonObject>(content_); }

    std::optional<bool> flag() const { return contentIfAny<bool>(); }
    std::optional<std::int64_t> integer() const { return contentIfAny<std::int64_t>(); }
    /// An integer is a number too.
    std::optional<double> number() const {
        return integer() ? std::optional<double>(integer()) : contentIfAny<double>();
    }
    const std::string& text() const { return contentOrEmpty<std::string>(); }
    const JsonArray& elements() const { return contentOrEmpty<JsonArray>(); }
    const JsonObject& members() const { return contentOrEmpty<JsonObject>(); }
    const JsonValue& operator[](std::string_view key) const;
    const JsonValue& at(std::size_t index) const;

    /// Without spaces. Saved digests hash this text, so its spelling must never change.
    std::string compactText() const;

private:
    template <class Type>
    std::optional<Type> contentIfAny() const {
        return std::holds_alternative<Type>(content_) ? std::optional(std::get<Type>(content_)) : std::nullopt;
    }

    template <class Type>
    const Type& contentOrEmpty() const {
        static const Type empty;
        return std::holds_alternative<Type>(content_) ? std::get<Type>(content_) : empty;
    }

    std::variant<std::monostate, bool, std::int64_t, double, std::string, JsonArray, JsonObject> content_;
};

} // namespace topple
