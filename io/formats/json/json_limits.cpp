#include "io/formats/json/json_limits.h"

#include <algorithm>
#include <utility>

namespace topple {

std::string limitPassedBy(std::string_view text) {
    if (std::ssize(text) > kMaxFileSize)
        return "512 MiB";

    std::size_t values = 0;
    std::size_t depth = 0;
    bool awaitsValue = true;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char character = text[at];
        if (std::uint8_t(character) <= ' ')
            continue;
        if (character == '/') {
            at = std::min(text.size(),
                          text.substr(at).starts_with("/*") ? text.find("*/", at + 2) : text.find_first_of("\r\n", at));
            at += std::size_t(text.substr(at).starts_with("*/"));
            continue;
        }
        const bool opens = character == '[' || character == '{';
        const bool closes = character == ']' || character == '}';
        if (std::exchange(awaitsValue, opens || character == ',') && !closes && ++values > kMaxJsonValues)
            return "40,000,000 values";
        if (opens && ++depth > kMaxNesting)
            return "64 levels of nesting";
        depth -= std::size_t(closes && depth > 0);
        if (character == '"') {
            for (++at; at < text.size() && text[at] != '"'; ++at)
                at += std::size_t(text[at] == '\\');
        }
    }
    return {};
}

} // namespace topple
