#include "io/formats/json/json.h"

#include "io/formats/json/json_writer.h"
#include "model/core/text.h"

#include <charconv>

namespace topple {
namespace {

template <class Number>
std::optional<Number> numberInQuotes(std::string_view text) {
    const std::string digits = trimmed(text);
    const char* first = digits.data() + (digits.starts_with('+') ? 1 : 0);
    const char* last = digits.data() + digits.size();
    Number value{};
    const auto [end, error] = std::from_chars(first, last, value);
    return error == std::errc() && end == last ? std::optional(value) : std::nullopt;
}

void copyJson(const Json& json, JsonWriter& out) {
    if (json.isArray() || json.isObject()) {
        json.isArray() ? out.beginArray(JsonWriter::Layout::Inline) : out.beginObject(JsonWriter::Layout::Inline);
        for (const Json& child : json)
            copyJson(child, json.isObject() ? out.key(child.key()) : out);
        out.end();
    } else if (json.isString()) {
        out.value(json.text());
    } else if (json.isInteger()) {
        out.value(json.toInteger());
    } else if (json.isLongInteger()) {
        out.raw(json.toString());
    } else if (json.isNumber()) {
        out.fraction(json.toDouble());
    } else {
        json.hasValue() ? out.value(json.toBool()) : out.null();
    }
}

} // namespace

Json::Iterator& Json::Iterator::operator++() {
    index_ = document_->nodes_[index_].end;
    return *this;
}

Json::Type Json::type() const {
    return missingKey_ ? Type::Missing : document_->nodes_[index_].type;
}

bool Json::isInteger() const {
    return isNumber() && document_->nodes_[index_].isInteger;
}

bool Json::isLongInteger() const {
    return isNumber() && document_->nodes_[index_].isLongInteger;
}

Json Json::operator[](std::string_view key) const {
    if (isObject()) {
        const auto& nodes = document_->nodes_;
        for (std::uint32_t i = index_ + 1; i < nodes[index_].end; i = nodes[i].end) {
            if (nodes[i].key.size == key.size() && document_->view(nodes[i].key) == key)
                return {document_, i};
        }
    }
    return missing(key);
}

Json Json::missing(std::string_view key) const {
    Json absent = *this;
    absent.missingKey_ = missingKey_.value_or(key);
    return absent;
}

std::size_t Json::size() const {
    return isArray() || isObject() ? document_->nodes_[index_].text.size : 0;
}

Json::Iterator Json::begin() const {
    return size() > 0 ? Iterator(document_, index_ + 1) : end();
}

Json::Iterator Json::end() const {
    return {document_, document_->nodes_[index_].end};
}

std::vector<Json> Json::elements() const {
    std::vector<Json> all;
    all.reserve(size());
    for (const Json& element : *this)
        all.push_back(element);
    return all;
}

std::string_view Json::key() const {
    return missingKey_ ? *missingKey_ : document_->view(document_->nodes_[index_].key);
}

std::string_view Json::text() const {
    return isString() ? document_->view(document_->nodes_[index_].text) : std::string_view();
}

const Json& Json::expectArray() const {
    if (!isArray())
        failExpecting("a list");
    return *this;
}

const Json& Json::expectObject() const {
    if (!isObject())
        failExpecting("an object");
    return *this;
}

bool Json::toBool() const {
    if (type() == Type::Bool)
        return document_->nodes_[index_].integer != 0;
    const std::string word = isString() || isNumber() ? lowerCase(trimmed(toString())) : std::string();
    if (word != "true" && word != "false" && word != "1" && word != "0")
        failExpecting("true or false");
    return word == "true" || word == "1";
}

double Json::toDouble() const {
    if (isLongInteger())
        return numberInQuotes<double>(toString()).value_or(0);
    if (isNumber()) {
        const JsonDocument::Node& node = document_->nodes_[index_];
        return node.isInteger ? double(node.integer) : node.number;
    }
    if (const auto value = numberInQuotes<double>(text()))
        return *value;
    failExpecting(text().find(',') == std::string_view::npos ? "a number"
                                                             : "a number, with a point for decimals and no comma");
}

float Json::toFloat() const {
    if (const auto value = isString() ? numberInQuotes<float>(text()) : std::nullopt)
        return *value;
    constexpr float kInfinity = std::numeric_limits<float>::infinity();
    const auto value = float(toDouble());
    const auto nudge = float(document_->nodes_[index_].floatNudge);
    return nudge == 0 ? value : std::nextafter(value, nudge * kInfinity);
}

std::int64_t Json::toInteger() const {
    if (isInteger())
        return document_->nodes_[index_].integer;
    const double value = isNumber() ? toDouble() : numberInQuotes<double>(text()).value_or(0.5);
    if (value != std::floor(value) || std::abs(value) > 9e15)
        failExpecting("a whole number");
    return std::int64_t(value);
}

std::string Json::toString() const {
    if (!isString() && !isNumber())
        failExpecting("text");
    if (!isString() && !isLongInteger())
        return serialized();
    std::string_view text = document_->view(document_->nodes_[index_].text);
    if (text.starts_with("\xEF\xBB\xBF")) // A byte-order mark comes along when a file's text is put into a string.
        text.remove_prefix(3);
    return std::string(text);
}

std::string Json::serialized() const {
    JsonWriter out;
    copyJson(*this, out);
    return std::string(out.text());
}

std::string Json::path() const {
    const auto& nodes = document_->nodes_;
    std::string result;
    const auto addKey = [&](std::string_view key) {
        result += (result.empty() ? "" : ".") + firstCharacters(std::string(key), 60);
    };
    for (std::uint32_t parent = 0; parent != index_;) {
        std::uint32_t child = parent + 1;
        std::size_t position = 0;
        for (; nodes[child].end <= index_; child = nodes[child].end)
            ++position;
        if (nodes[parent].type == Type::Array)
            result += fmt::format("[{}]", position);
        else
            addKey(document_->view(nodes[child].key));
        parent = child;
    }
    if (missingKey_)
        addKey(*missingKey_);
    return result;
}

void Json::fail(const std::string& cause) const {
    throw FileError(path(), cause);
}

void Json::failExpecting(const std::string& expected) const {
    if (!exists())
        fail(fmt::format("is missing; it must be {}", expected));
    const std::string found = isArray() ? "a list" : isObject() ? "an object" : firstCharacters(serialized(), 40);
    fail(fmt::format("must be {}, not {}", expected, found));
}

} // namespace topple
