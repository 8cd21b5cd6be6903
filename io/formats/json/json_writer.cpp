#include "io/formats/json/json_writer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

namespace topple {
namespace {

using Digits = std::array<char, 64>;

template <class Number>
std::string_view spell(Digits& digits, Number number) {
    if constexpr (std::is_floating_point_v<Number>) {
        if (!std::isfinite(number))
            return "null";
        if (number == 0 && std::signbit(number))
            return "-0.0"; // Most readers take -0 for the integer 0.
    }
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

} // namespace

void JsonWriter::breakLine() {
    buffer_ += '\n';
    buffer_.append(2 * levels_.size(), ' ');
}

Bytes JsonWriter::bytes() {
    buffer_ += '\n';

    return std::exchange(buffer_, {});
}

void JsonWriter::separate() {
    if (std::exchange(afterKey_, false) || levels_.empty())
        return;
    Level& level = levels_.back();
    if (!level.empty)
        buffer_ += ',';
    if (level.layout == Layout::Lines)
        breakLine();
    else if (!level.empty)
        buffer_ += ' ';
    level.empty = false;
}

JsonWriter& JsonWriter::open(char opener, char closer, Layout layout) {
    separate();
    buffer_ += opener;
    const bool inside = !levels_.empty() && levels_.back().layout == Layout::Inline;
    levels_.push_back({closer, inside ? Layout::Inline : layout, true});
    return *this;
}

JsonWriter& JsonWriter::end() {
    const Level level = levels_.back();
    levels_.pop_back();
    if (level.layout == Layout::Lines && !level.empty)
        breakLine();
    buffer_ += level.closer;
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    value(name);
    buffer_ += ": ";
    afterKey_ = true;
    return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
    separate();
    buffer_ += json;
    return *this;
}

JsonWriter& JsonWriter::value(float number) {
    Digits digits;
    return raw(spell(digits, number));
}

JsonWriter& JsonWriter::value(double number) {
    Digits digits;
    return raw(spell(digits, number));
}

JsonWriter& JsonWriter::fraction(double number) {
    Digits digits;
    const std::string_view spelled = spell(digits, number);
    raw(spelled);
    if (spelled.find_first_of(".en") == std::string_view::npos)
        buffer_ += ".0";
    return *this;
}

JsonWriter& JsonWriter::integer(std::int64_t number) {
    Digits digits;
    return raw(spell(digits, number));
}

JsonWriter& JsonWriter::value(Vec2 vector) {
    return beginArray(Layout::Inline).value(vector.x).value(vector.y).end();
}

JsonWriter& JsonWriter::value(std::string_view text) {
    separate();
    quote(text);
    return *this;
}

void JsonWriter::quote(std::string_view text) {
    const auto needsEscape = [](char byte) { return byte == '"' || byte == '\\' || std::uint8_t(byte) < 0x20; };
    buffer_ += '"';
    while (!text.empty()) {
        const std::size_t plain = std::ranges::find_if(text, needsEscape) - text.begin();
        buffer_ += text.substr(0, plain);
        if (plain == text.size())
            break;
        const char byte = text[plain];
        if (byte == '\n')
            buffer_ += "\\n";
        else if (std::uint8_t(byte) < 0x20)
            buffer_ += fmt::format("\\u{:04x}", int(byte));
        else
            buffer_ += std::string{'\\', byte};
        text.remove_prefix(plain + 1);
    }
    buffer_ += '"';
}

} // namespace topple
