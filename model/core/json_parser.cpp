#include "model/core/json_parser.h"

#include "model/core/text.h"

// RapidJSON 1.1 adds to a null pointer to see whether its empty stack must grow, which Clang's sanitizer would report.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/reader.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

#include <algorithm>
#include <charconv>

namespace topple {
namespace {

/// The length of the comment, Markdown fence or odd space that begins the text, or 0.
std::size_t fillerLength(std::string_view text) {
    if (const std::size_t length = jsonCommentLength(text))
        return length;
    if (text.starts_with("```"))
        return std::min(text.find_first_of("\r\n"), text.size());
    // No-break space, zero-width space, a misplaced byte-order mark, and the end-of-file mark of DOS.
    for (const std::string_view space : {"\xC2\xA0", "\xE2\x80\x8B", "\xEF\xBB\xBF", "\x1A"}) {
        if (text.starts_with(space))
            return space.size();
    }
    return 0;
}

struct JsonInput : rapidjson::StringStream {
    explicit JsonInput(const std::string& text) : GenericStringStream(text.c_str()), end(text.c_str() + text.size()) {}

    const char* end;
    const char* token = nullptr; ///< Where the key, value or punctuation that is being read begins.
};

} // namespace
} // namespace topple

/// RapidJSON lets a stream say what white space is. Its own comments would not end at a lone carriage return.
template <>
void rapidjson::SkipWhitespace(topple::JsonInput& is) {
    const char* at = is.src_;
    for (std::size_t filler = 1; filler > 0; at += filler) {
        while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')
            ++at;
        const bool mayBeFiller = *at == '/' || *at == '`' || *at == '\x1A' || (*at & 0x80) != 0;
        filler = mayBeFiller ? topple::fillerLength({at, is.end}) : 0;
    }
    is.src_ = is.token = at;
}

namespace topple {
namespace {

/// Passes RapidJSON's events on, under the names that it calls. It refuses the few things that RapidJSON lets through.
class JsonEvents : public rapidjson::BaseReaderHandler<> {
public:
    explicit JsonEvents(JsonHandler& handler) : handler_(handler) {}

    // NOLINTBEGIN(readability-identifier-naming)
    bool Null() { return pass(&JsonHandler::null); }
    bool Bool(bool flag) { return pass(&JsonHandler::boolean, flag); }
    bool String(const char* text, std::size_t size, bool) { return passText(&JsonHandler::string, {text, size}); }
    bool Key(const char* text, std::size_t size, bool) { return passText(&JsonHandler::key, {text, size}); }
    bool StartObject() { return ++depth_ <= kMaxNesting && pass(&JsonHandler::beginObject); }
    bool StartArray() { return ++depth_ <= kMaxNesting && pass(&JsonHandler::beginArray); }
    bool EndObject(std::size_t count) { return EndArray(count); }
    bool EndArray(std::size_t) {
        --depth_;
        return pass(&JsonHandler::end);
    }
    bool RawNumber(const char* first, std::size_t size, bool) {
        const std::string_view digits(first, size);
        if (digits.back() > '9') {
            return digits == "NaN" || digits == "Infinity" || digits == "-Infinity"
                       ? pass(&JsonHandler::string, digits)
                       : refuse(rapidjson::kParseErrorValueInvalid);
        }
        std::int64_t integer = 0;
        if (const auto [end, error] = std::from_chars(first, first + size, integer);
            error == std::errc() && end == first + size)
            return pass(&JsonHandler::integer, integer);
        double value = digits.front() == '-' ? -0.0 : 0.0; // This stays for a number that is too small.
        if (std::from_chars(first, first + size, value).ec != std::errc() && digits.find('-', 1) == digits.npos &&
            digits[digits.find_first_not_of('-')] != '0')
            return refuse(rapidjson::kParseErrorNumberTooBig);
        return pass(&JsonHandler::number, value, digits);
    }
    // NOLINTEND(readability-identifier-naming)

    bool isTooDeep() const { return depth_ > kMaxNesting; }

    std::optional<rapidjson::ParseErrorCode> refusal;

private:
    bool pass(auto event, auto... arguments) {
        (handler_.*event)(arguments...);
        return true;
    }
    bool passText(auto event, std::string_view text) {
        for (std::size_t at = text.find('\xED'); at != text.npos; at = text.find('\xED', at + 1)) {
            if (std::uint8_t(text[at + 1]) >= 0xA0) // The second half of a surrogate pair stands alone.
                return refuse(rapidjson::kParseErrorStringUnicodeSurrogateInvalid);
        }
        return pass(event, text);
    }
    bool refuse(rapidjson::ParseErrorCode code) {
        refusal = code;
        return false;
    }

    JsonHandler& handler_;
    std::size_t depth_ = 0;
};

/// The place of the first \u escape in a string that is the second half of a surrogate pair and lacks the first.
const char* loneLowSurrogateIn(const char* at) {
    for (; *at != '"'; at += *at == '\\' ? 2 : 1) {
        unsigned unit = 0;
        if (at[0] == '\\' && at[1] == 'u')
            std::from_chars(at + 2, at + 6, unit, 16);
        if ((unit & 0xFC00) == 0xDC00)
            break;
        at += (unit & 0xFC00) == 0xD800 ? 6 : 0; // RapidJSON has checked that the second half follows.
    }
    return at;
}

/// Names the first character of the text if it is not ASCII, as it may look like a comma, a quote or a space.
std::string noteOnFirstCharacter(std::string_view text) {
    if (text.empty() || (text.front() & 0x80) == 0)
        return {};
    const std::string character = firstCharacters(text, 1);
    return fmt::format("; found {:?} (U+{:04X})", character, std::uint32_t(takeCharacter(text)));
}

const char* causeOfJsonError(rapidjson::ParseErrorCode code, std::string_view rest) {
    using namespace rapidjson;
    if (rest.empty())
        return "the text ends too early";
    if (rest.starts_with("/*"))
        return "this comment is not closed";
    switch (code) {
    case kParseErrorDocumentRootNotSingular: return "more follows after the end";
    case kParseErrorObjectMissName: return "a key in straight double quotes must stand here";
    case kParseErrorObjectMissColon: return "a colon must follow the key";
    case kParseErrorObjectMissCommaOrCurlyBracket: return "a comma or } must stand here";
    case kParseErrorArrayMissCommaOrSquareBracket: return "a comma or ] must stand here";
    case kParseErrorStringUnicodeEscapeInvalidHex: return "four hexadecimal digits must follow \\u";
    case kParseErrorStringUnicodeSurrogateInvalid: return "\\u gives half of a surrogate pair";
    case kParseErrorStringMissQuotationMark:
    case kParseErrorStringEscapeInvalid:
        return rest.starts_with('\\') ? "this escape is unknown; write a backslash as \\\\"
                                      : "the closing quote is missing, or a control character is not escaped";
    case kParseErrorNumberTooBig: return "this number is too large";
    case kParseErrorNumberMissFraction:
    case kParseErrorNumberMissExponent: return "a digit must stand here";
    default:
        return rest.starts_with("one") ? "None and other words cannot stand for a value" // The N began a NaN.
                                       : "a value must stand here";
    }
}

} // namespace

std::optional<JsonError> parseJson(const std::string& text, JsonHandler& handler) {
    constexpr unsigned kFlags =
        rapidjson::kParseTrailingCommasFlag | rapidjson::kParseNanAndInfFlag | rapidjson::kParseNumbersAsStringsFlag;
    JsonInput input(text);
    JsonEvents events(handler);
    const rapidjson::ParseResult result = rapidjson::Reader().Parse<kFlags>(input, events);
    if (!result.IsError())
        return std::nullopt;
    if (events.isTooDeep())
        return JsonError{std::nullopt, "the file is nested deeper than the limit of 64 levels"};
    // RapidJSON would place the refusal of a string at its end.
    const std::size_t offset = events.refusal == rapidjson::kParseErrorStringUnicodeSurrogateInvalid
                                   ? std::size_t(loneLowSurrogateIn(input.token + 1) - text.c_str())
                                   : result.Offset();
    const std::string_view rest = std::string_view(text).substr(offset);
    return JsonError{offset,
                     fmt::format("not valid JSON: {}{}", causeOfJsonError(events.refusal.value_or(result.Code()), rest),
                                 noteOnFirstCharacter(rest))};
}

std::size_t jsonCommentLength(std::string_view text) {
    if (text.starts_with("//"))
        return std::min(text.find_first_of("\r\n"), text.size());
    const std::size_t end = text.starts_with("/*") ? text.find("*/", 2) : std::string_view::npos;
    return end == std::string_view::npos ? 0 : end + 2;
}

std::size_t jsonStringLength(std::string_view text) {
    std::size_t end = 1;
    while (end < text.size() && text[end] != '"')
        end += text[end] == '\\' ? 2 : 1;
    return std::min(end + 1, text.size());
}

bool hasJsonComments(std::string_view text) {
    while (!text.empty() && !text.starts_with("//") && !text.starts_with("/*"))
        text.remove_prefix(text.front() == '"' ? jsonStringLength(text) : 1);
    return !text.empty();
}

} // namespace topple
