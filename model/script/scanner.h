#pragma once

#include "model/core/text.h"

#include <string>
#include <string_view>
#include <variant>

namespace topple::script {

struct Error {
    int line = 0; ///< From 1; 0 if it has no place.
    std::string message;
};

/// The length of the comment, string, word or other character that the text begins with. It must not be empty.
std::size_t lengthOfToken(std::string_view text);

/// The names that follow a `#` on that line, such as "level.birds".
Strings operandsOfLength(std::string_view source, int line);

/// The source as the sandbox runs it, line for line. Lua's own `#` depends on how a table came to be, which a resumed
/// run cannot know, so each becomes `false^`: that binds alike, and the sandbox gives it a length that does not.
std::variant<std::string, Error> scanned(std::string_view source);

} // namespace topple::script
