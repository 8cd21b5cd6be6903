#include "model/core/json_value.h"

#include "model/core/json_parser.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

namespace topple {
namespace {

const JsonValue kJsonNull;

class JsonValueBuilder final : public JsonHandler {
public:
    void null() override { add({}); }
    void boolean(bool flag) override { add(flag); }
    void integer(std::int64_t value) override { add(value); }
    void number(double value, std::string_view) override { add(value); }
    void string(std::string_view text) override { add(std::string(text)); }
    void key(std::string_view text) override { open_.back().key = text; }
    void beginObject() override { open_.push_back({.isObject = true}); }
    void beginArray() override { open_.emplace_back(); }
    void end() override {
        Container done = std::move(open_.back());
        open_.pop_back();
        add(done.isObject ? JsonValue(std::move(done.members)) : JsonValue(std::move(done.elements)));
    }

    JsonValue root;

private:
    struct Container {
        bool isObject = false;
        std::string key;
        JsonObject members;
        JsonArray elements;
    };

    void add(JsonValue value) {
        if (open_.empty())
            root = std::move(value);
        else if (open_.back().isObject)
            open_.back().members[open_.back().key] = std::move(value);
        else
            open_.back().elements.push_back(std::move(value));
    }

    std::vector<Container> open_;
};

/// The fewest digits that read back the same, in the shorter of the two notations.
std::string shortestText(double number) {
    std::array<char, 32> buffer{};
    const auto spelled = [&](auto... notation) {
        return std::string(buffer.data(), std::to_chars(buffer.data(), buffer.data() + 32, number, notation...).ptr);
    };
    std::string text = spelled();
    if (text.find_first_of(".e") != std::string::npos)
        return text;
    // to_chars() gives every digit of a whole number, where those past the fewest must be zeros.
    std::string fewest = replaced(spelled(std::chars_format::scientific), ".", "");
    fewest.resize(fewest.find('e'));
    fewest.resize(text.size(), '0');
    return fewest;
}

void appendQuoted(std::string& out, std::string_view text) {
    constexpr std::string_view kEscaped = "\"\\\b\f\n\r\t";
    out += '"';
    for (const char byte : text) {
        if (const std::size_t index = kEscaped.find(byte); index != std::string_view::npos)
            out += {'\\', R"("\bfnrt)"[index]};
        else if (std::uint8_t(byte) < 0x20)
            out += fmt::format("\\u{:04x}", int(byte));
        else
            out += byte;
    }
    out += '"';
}

void appendCompact(std::string& out, const JsonValue& value) {
    const char* separator = "";
    if (value.isObject()) {
        out += '{';
        for (const auto& [key, member] : value.members()) {
            appendQuoted(out += std::exchange(separator, ","), key);
            appendCompact(out += ':', member);
        }
        out += '}';
    } else if (value.isArray()) {
        out += '[';
        for (const JsonValue& element : value.elements())
            appendCompact(out += std::exchange(separator, ","), element);
        out += ']';
    } else if (value.isString()) {
        appendQuoted(out, value.text());
    } else if (const auto integer = value.integer()) {
        out += std::to_string(*integer);
    } else if (const auto number = value.number(); number && std::isfinite(*number)) {
        out += shortestText(*number);
    } else {
        out += !value.flag() ? "null" : value.flag() == true ? "true" : "false";
    }
}

} // namespace

JsonValue::JsonValue(JsonArray elements) : content_(std::move(elements)) {}

JsonValue::JsonValue(JsonObject members) : content_(std::move(members)) {}

JsonValue::JsonValue(double number) : content_(number) {
    if (number == std::floor(number) && number >= -0x1p63 && number < 0x1p63)
        content_ = std::int64_t(number);
}

JsonValue JsonValue::parse(const std::string& bytes) {
    JsonValueBuilder builder;
    return !isUtf8(bytes) || parseJson(bytes, builder) ? JsonValue() : std::move(builder.root);
}

bool JsonValue::operator==(const JsonValue& other) const {
    return content_ == other.content_;
}

const JsonValue& JsonValue::operator[](std::string_view key) const {
    const auto found = members().find(key);
    return found == members().end() ? kJsonNull : found->second;
}

const JsonValue& JsonValue::at(std::size_t index) const {
    return index < elements().size() ? elements()[index] : kJsonNull;
}

std::string JsonValue::compactText() const {
    std::string text;
    appendCompact(text, *this);
    return text;
}

} // namespace topple
