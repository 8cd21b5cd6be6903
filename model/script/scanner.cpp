#include "model/script/scanner.h"

#include "model/core/text.h"

#include <algorithm>

namespace topple::script {
namespace {

bool isWordPart(char character) {
    return character == '_' || (character >= '0' && character <= '9') ||
           ((character | 0x20) >= 'a' && (character | 0x20) <= 'z');
}

/// The length of the [[...]] or [==[...]==] that the text begins with; 0 if it does not.
std::size_t lengthOfLongBracket(std::string_view text) {
    const std::size_t second = text.find_first_not_of('=', 1);
    if (!text.starts_with('[') || second == text.npos || text[second] != '[')
        return 0;
    const std::string closer = ']' + std::string(second - 1, '=') + ']';
    const std::size_t end = text.find(closer, second + 1);
    return end == text.npos ? text.size() : end + closer.size();
}

} // namespace

std::size_t lengthOfToken(std::string_view text) {
    if (text.starts_with("--")) {
        const std::size_t bracket = lengthOfLongBracket(text.substr(2));
        return bracket > 0 ? 2 + bracket : std::min(text.find_first_of("\r\n"), text.size());
    }
    if (text[0] == '"' || text[0] == '\'') {
        std::size_t end = 1;
        while (end < text.size() && text[end] != text[0])
            end += text[end] == '\\' ? 2 : 1;
        return std::min(end + 1, text.size());
    }
    if (isWordPart(text[0]))
        return std::ranges::find_if_not(text, isWordPart) - text.begin();
    return std::max<std::size_t>(lengthOfLongBracket(text), 1);
}

Strings operandsOfLength(std::string_view source, int line) {
    Strings names;
    while (!source.empty() && line > 0) {
        const std::string_view token = source.substr(0, lengthOfToken(source));
        source.remove_prefix(token.size());
        line -= int(std::ranges::count(token, '\n'));
        if (line != 1 || token != "#")
            continue;
        const auto end = std::ranges::find_if_not(source, [](char each) { return isWordPart(each) || each == '.'; });
        const std::string name(source.begin(), end);
        if (!name.empty())
            names.push_back(name.substr(0, name.find("..")));
    }
    return names;
}

std::variant<std::string, Error> scanned(std::string_view source) {
    std::string result;
    for (std::string_view rest = source; !rest.empty();) {
        const std::string_view token = rest.substr(0, lengthOfToken(rest));
        const auto line = [&] { return 1 + int(std::ranges::count(result, '\n')); };
        if (rest.starts_with("<<<<<<<"))
            return Error{line(), "git's conflict markers begin here; keep one side, and delete the marker lines"};
        if (token == "_ENV")
            return Error{line(), "a script cannot use _ENV"};
        if (std::uint8_t(token[0]) > 0x7F) { // Lua would name only its first byte.
            const std::string letter = firstCharacters(rest, 1);
            return Error{line(), fmt::format("{} (U+{:04X}) may stand only in text or a comment; Lua needs straight "
                                             "quotes, plain spaces and English letters",
                                             letter, std::uint32_t(takeCharacter(rest)))};
        }
        result += token == "#" ? " false^" : token;
        rest.remove_prefix(token.size());
    }
    return result;
}

} // namespace topple::script
