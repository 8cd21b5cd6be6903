#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace topple {

inline constexpr std::size_t kMaxNesting = 64;

/// Receives the parts of a JSON text in order.
class JsonHandler {
public:
    virtual ~JsonHandler() = default;

    virtual void null() = 0;
    virtual void boolean(bool flag) = 0;
    /// A number without a fraction or an exponent that fits.
    virtual void integer(std::int64_t value) = 0;
    virtual void number(double value, std::string_view digits) = 0;
    virtual void string(std::string_view text) = 0;
    virtual void key(std::string_view text) = 0;
    virtual void beginObject() = 0;
    virtual void beginArray() = 0;
    /// Closes the innermost object or array.
    virtual void end() = 0;
};

struct JsonError {
    std::optional<std::size_t> offset; ///< Empty if the text is JSON, but past the limit of nesting.
    std::string cause;
};

/// Topple's one JSON parser. The text must be valid UTF-8. It may have comments, trailing commas and a Markdown fence.
/// Python writes NaN and Infinity bare; they arrive as strings, so that each reader can judge them in their place.
std::optional<JsonError> parseJson(const std::string& text, JsonHandler& handler);

/// The length of the comment that begins the text, or 0.
std::size_t jsonCommentLength(std::string_view text);
/// The length of the string that begins the text, with its quotes.
std::size_t jsonStringLength(std::string_view text);
/// Whether the text has a comment outside its strings.
bool hasJsonComments(std::string_view text);

} // namespace topple
