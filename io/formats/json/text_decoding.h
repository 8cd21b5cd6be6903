#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace topple {

struct DecodedText {
    std::string utf8;
    std::vector<std::size_t> firstBadOffsets; ///< In the result, where U+FFFD marks bytes that were no text.
    std::size_t badCount = 0;
};

/// Reads UTF-8, or UTF-16 or UTF-32 where a byte-order mark or an opening bracket shows it. The mark is dropped.
DecodedText decodeText(std::string_view bytes);

/// Throws FileError for a text that git has left with conflict markers, and names the lines where they begin.
void refuseConflictMarkers(std::string_view text);

} // namespace topple
