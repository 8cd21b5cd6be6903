#include "io/formats/json/json_writer.h"

#include <algorithm>
#include <array>
#include <charconv>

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

char* JsonWriter::extend(std::size_t count) {
    size_ += count;
    if (qsizetype(size_) > buffer_.size())
        buffer_.resize(qsizetype(size_) / 2 * 3 + 64);
    return buffer_.data() + size_ - count;
}

void JsonWriter::put(std::string_view text) {
    std::ranges::copy(text, extend(text.size()));
}

void JsonWriter::breakLine() {
    put('\n');
    std::fill_n(extend(2 * levels_.size()), 2 * levels_.size(), ' ');
}

QByteArray JsonWriter::bytes() {
    put('\n');
    buffer_.truncate(qsizetype(std::exchange(size_, 0)));
    return std::exchange(buffer_, {});
}

void JsonWriter::separate() {
    if (std::exchange(afterKey_, false) || levels_.empty())
        return;
    Level& level = levels_.back();
    if (!level.empty)
        put(',');
    if (level.layout == Layout::Lines)
        breakLine();
    else if (!level.empty)
        put(' ');
    level.empty = false;
}

JsonWriter& JsonWriter::open(char opener, char closer, Layout layout) {
    separate();
    put(opener);
    const bool inside = !levels_.empty() && levels_.back().layout == Layout::Inline;
    levels_.push_back({closer, inside ? Layout::Inline : layout, true});
    return *this;
}

JsonWriter& JsonWriter::end() {
    const Level level = levels_.back();
    levels_.pop_back();
    if (level.layout == Layout::Lines && !level.empty)
        breakLine();
    put(level.closer);
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    value(name);
    put(": ");
    afterKey_ = true;
    return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
    separate();
    put(json);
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
        put(".0");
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
    const auto needsEscape = [](char byte) { return byte == '"' || byte == '\\' || uchar(byte) < 0x20; };
    put('"');
    while (!text.empty()) {
        const std::size_t plain = std::ranges::find_if(text, needsEscape) - text.begin();
        put(text.substr(0, plain));
        if (plain == text.size())
            break;
        const char byte = text[plain];
        if (byte == '\n')
            put("\\n");
        else if (uchar(byte) < 0x20)
            put(QString::asprintf("\\u%04x", byte).toStdString());
        else
            put(std::string{'\\', byte});
        text.remove_prefix(plain + 1);
    }
    put('"');
}

} // namespace topple
