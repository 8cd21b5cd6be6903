#include "io/formats/json/json.h"

#include "io/formats/json/text_decoding.h"
#include "model/core/json_parser.h"
#include "model/core/text.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <utility>

namespace topple {
namespace {

std::string lineAndColumn(std::string_view text, std::size_t offset) {
    std::size_t line = 1;
    std::size_t lineStart = 0;
    for (std::size_t i = 0; i < offset; ++i) {
        if (text[i] == '\n' || (text[i] == '\r' && (i + 1 == text.size() || text[i + 1] != '\n'))) {
            ++line;
            lineStart = i + 1;
        }
    }
    return fmt::format("line {}, column {}", line, characterCount(text.substr(lineStart, offset - lineStart)) + 1);
}

/// Decoding and parsing that many values would take gigabytes.
void refusePastLimits(std::string_view text) {
    if (text.size() < 2 * kMaxJsonValues) // Each takes two bytes at least.
        return;
    if (const std::string limit = limitPassedBy(text); !limit.empty())
        throw FileError({}, fmt::format("the file is past the limit of {}", limit));
}

/// Only a double halfway between two floats, or a tiny one, can round to another float than its text does.
bool mayRoundWrongly(double value) {
    constexpr std::uint64_t kBelowFloat = (1U << 29) - 1;
    return (std::bit_cast<std::uint64_t>(value) & kBelowFloat) == 1U << 28 || (value != 0 && std::abs(value) < 1e-37);
}

} // namespace

/// Fills a document, in place of what it held.
class JsonBuilder final : public JsonHandler {
public:
    JsonBuilder(JsonDocument& document, std::size_t textSize) : document_(document), nodes_(document.nodes_) {
        nodes_.clear();
        nodes_.reserve(std::min(textSize / 12, kMaxJsonValues));
        document_.strings_.clear();
    }

    void null() override { add(Json::Type::Null); }
    void boolean(bool flag) override { add(Json::Type::Bool).integer = flag; }
    void integer(std::int64_t value) override {
        JsonDocument::Node& node = add(Json::Type::Number);
        node.integer = value;
        node.isInteger = true;
    }
    void number(double value, std::string_view digits) override {
        JsonDocument::Node& node = add(Json::Type::Number);
        node.isLongInteger = std::abs(value) >= 0x1p63 && digits.find_first_of(".eE") == std::string_view::npos;
        if (node.isLongInteger)
            node.text = store(digits);
        else
            node.number = value;
        if (mayRoundWrongly(value)) {
            auto direct = float(value);
            std::from_chars(digits.data(), digits.data() + digits.size(), direct);
            node.floatNudge = std::int8_t((direct > float(value)) - (direct < float(value)));
        }
    }
    void string(std::string_view text) override {
        const JsonDocument::Span span = store(text);
        add(Json::Type::String).text = span;
    }
    void key(std::string_view text) override { key_ = store(text); }
    void beginObject() override { begin(Json::Type::Object); }
    void beginArray() override { begin(Json::Type::Array); }
    void end() override {
        const std::uint32_t container = open_.back();
        open_.pop_back();
        nodes_[container].end = std::uint32_t(nodes_.size());
        if (nodes_[container].type == Json::Type::Object)
            refuseDoubledKey(container);
    }

private:
    JsonDocument::Span store(std::string_view text) {
        const JsonDocument::Span span{std::uint32_t(document_.strings_.size()), std::uint32_t(text.size())};
        document_.strings_ += text;
        return span;
    }

    JsonDocument::Node& add(Json::Type type) {
        if (!open_.empty())
            ++nodes_[open_.back()].text.size;
        JsonDocument::Node& node = nodes_.emplace_back();
        node.key = std::exchange(key_, {});
        node.end = std::uint32_t(nodes_.size());
        node.type = type;
        return node;
    }

    void begin(Json::Type type) {
        add(type).text = {};
        nodes_.back().end = UINT32_MAX; // Until it is closed, it holds all that follows.
        open_.push_back(std::uint32_t(nodes_.size() - 1));
    }

    void refuseDoubledKey(std::uint32_t object) {
        keys_.clear();
        for (std::uint32_t i = object + 1; i < nodes_.size(); i = nodes_[i].end)
            keys_.push_back(document_.view(nodes_[i].key));
        std::ranges::sort(keys_, [](auto a, auto b) { return a.size() != b.size() ? a.size() < b.size() : a < b; });
        if (const auto twice = std::ranges::adjacent_find(keys_); twice != keys_.end())
            (*Json::Iterator(&document_, object))[*twice].fail("this key stands twice; remove one");
    }

    JsonDocument& document_;
    std::vector<JsonDocument::Node>& nodes_;
    std::vector<std::uint32_t> open_;
    std::vector<std::string_view> keys_;
    JsonDocument::Span key_{};
};

JsonDocument::JsonDocument(std::string_view bytes) {
    constexpr int kMaxWrappings = 4;
    refusePastLimits(bytes);
    DecodedText decoded = decodeText(bytes);
    std::string text = std::move(decoded.utf8);
    if (decoded.badCount > 0) {
        Strings places;
        for (const std::size_t offset : decoded.firstBadOffsets)
            places.push_back(lineAndColumn(text, offset));
        if (decoded.badCount > places.size())
            places.push_back(fmt::format("and {} more", decoded.badCount - places.size()));
        badBytes_ = {joined(places, "; "), "a byte that is not UTF-8 was replaced by \uFFFD; save the file as UTF-8"};
    }
    if (text.find_first_not_of(" \t\n\v\f\r") == std::string::npos)
        throw FileError({}, "the file is empty");
    for (int wrapping = 0; wrapping <= kMaxWrappings; ++wrapping) {
        if (text.size() != bytes.size())
            refusePastLimits(text);
        JsonBuilder builder(*this, text.size());
        if (const auto error = parseJson(text, builder)) {
            refuseConflictMarkers(text);
            throw FileError(error->offset ? lineAndColumn(text, *error->offset) : "", error->cause);
        }
        text = trimmed(root().text());
        if (!text.starts_with('{') && !text.starts_with('[') && !text.starts_with('"'))
            return;
    }
}

} // namespace topple
