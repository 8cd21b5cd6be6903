#pragma once

#include "io/file_error.h"
#include "io/formats/json/json_limits.h"

#include <string_view>

namespace topple {

class JsonDocument;

/// A value in a JsonDocument, which must outlive it, or the place of a missing one. It knows its path, so that every
/// error names its place.
class Json {
public:
    enum class Type : std::uint8_t { Missing, Null, Bool, Number, String, Array, Object };

    class Iterator {
    public:
        Iterator(const JsonDocument* document, std::uint32_t index) : document_(document), index_(index) {}
        Json operator*() const { return {document_, index_}; }
        Iterator& operator++();
        bool operator==(const Iterator&) const = default;

    private:
        const JsonDocument* document_;
        std::uint32_t index_;
    };

    Type type() const;
    bool exists() const { return type() != Type::Missing; }
    /// Neither missing nor null.
    bool hasValue() const { return type() > Type::Null; }
    bool isNumber() const { return type() == Type::Number; }
    bool isString() const { return type() == Type::String; }
    bool isArray() const { return type() == Type::Array; }
    bool isObject() const { return type() == Type::Object; }
    /// A number written without a fraction or an exponent, that fits in 64 bits with a sign.
    bool isInteger() const;
    /// Returns whether this is a whole number that does not fit in 64 bits. Its digits are kept.
    bool isLongInteger() const;

    /// The result is missing if this is no object or lacks the key. The key must outlive the result, as a literal does.
    Json operator[](std::string_view key) const;
    /// What operator[] gives for a key that this object lacks.
    Json missing(std::string_view key) const;
    /// Returns the size of an array or an object, and 0 for any other value.
    std::size_t size() const;
    /// Elements of an array, or values of an object, in file order. There is no access by index: collect them for that.
    Iterator begin() const;
    Iterator end() const;
    std::vector<Json> elements() const;
    /// A list that is missing is empty. Throws FileError for a value of another type.
    Json optionalList() const { return hasValue() ? expectArray() : *this; }
    /// The key under which this value stands in its object.
    std::string_view key() const;

    // These throw FileError for a missing value or one of another type. Numbers and flags may stand in quotes.
    const Json& expectArray() const;
    const Json& expectObject() const;
    bool toBool() const;
    double toDouble() const;
    /// The number is rounded once, from the text. One that is too large becomes infinite.
    float toFloat() const;
    std::int64_t toInteger() const;
    /// A number counts as its digits.
    std::string toString() const;
    /// UTF-8; empty if this is no string.
    std::string_view text() const;

    // The same, with a fallback for a missing or null value.
    bool toBool(bool fallback) const { return hasValue() ? toBool() : fallback; }
    double toDouble(double fallback) const { return hasValue() ? toDouble() : fallback; }
    float toFloat(float fallback) const { return hasValue() ? toFloat() : fallback; }
    std::int64_t toInteger(std::int64_t fallback) const { return hasValue() ? toInteger() : fallback; }
    std::string toString(const std::string& fallback) const { return hasValue() ? toString() : fallback; }

    /// This value as JSON on one line.
    std::string serialized() const;
    /// Returns a path such as "bodies[2].shapes[0].radius". It takes time in proportion to the indices in it.
    std::string path() const;
    [[noreturn]] void fail(const std::string& cause) const;

private:
    friend class JsonDocument;

    Json(const JsonDocument* document, std::uint32_t index) : document_(document), index_(index) {}
    [[noreturn]] void failExpecting(const std::string& expected) const;

    const JsonDocument* document_;
    std::uint32_t index_; ///< A missing value has the index of its object.
    std::optional<std::string_view> missingKey_;
};

/// Parsed JSON, as one flat table. It reads text as people really have it: with a byte-order mark, in UTF-16, with
/// comments and trailing commas, or stringified more than once.
class JsonDocument {
public:
    /// Throws FileError, naming line and column, also for a key that stands twice and for input past the limits.
    explicit JsonDocument(std::string_view bytes);
    JsonDocument(const JsonDocument&) = delete;
    JsonDocument& operator=(const JsonDocument&) = delete;

    Json root() const { return {this, 0}; }
    /// Set if some bytes were no text.
    const std::optional<Problem>& badBytes() const { return badBytes_; }

private:
    friend class Json;
    friend class Json::Iterator;
    friend class JsonBuilder;

    struct Span {
        std::uint32_t offset;
        std::uint32_t size;
    };
    struct Node {
        union {
            double number;
            std::int64_t integer;
            Span text; ///< A container keeps its count here, as the size.
        };
        Span key;
        std::uint32_t end; ///< The index after this value and all inside it.
        Json::Type type;
        bool isInteger;
        bool isLongInteger;     ///< Its digits are in `text`.
        std::int8_t floatNudge; ///< Which way the text lies from `number`, where that decides how it rounds to a float.
    };

    std::string_view view(Span span) const { return std::string_view(strings_).substr(span.offset, span.size); }

    std::vector<Node> nodes_;
    std::string strings_;
    std::optional<Problem> badBytes_;
};

} // namespace topple
