#include "io/formats/json/text_decoding.h"

#include "io/file_error.h"
#include "model/core/text.h"

namespace topple {
namespace {

struct WideEncoding {
    std::size_t unitSize;
    bool isBigEndian;

    /// Removes a code unit from the bytes. One that is cut short gives a value that is no character.
    char32_t takeUnit(std::string_view& bytes) const {
        const std::string_view unit = bytes.substr(0, unitSize);
        bytes.remove_prefix(unit.size());
        char32_t value = 0;
        for (std::size_t i = 0; i < unit.size(); ++i)
            value = value << 8 | std::uint8_t(unit[isBigEndian ? i : unit.size() - 1 - i]);
        return unit.size() == unitSize ? value : UINT32_MAX;
    }
};

void appendBadMark(DecodedText& text) {
    constexpr std::size_t kNamedPlaces = 3;
    if (text.badCount++ < kNamedPlaces)
        text.firstBadOffsets.push_back(text.utf8.size());
    appendCharacter(text.utf8, kReplacementCharacter);
}

DecodedText decodeWide(std::string_view bytes, WideEncoding encoding) {
    DecodedText text;
    while (!bytes.empty()) {
        char32_t character = encoding.takeUnit(bytes);
        if (std::string_view rest = bytes; character >> 10 == 0xD800 >> 10) {
            if (const char32_t second = encoding.takeUnit(rest); second >> 10 == 0xDC00 >> 10) {
                character = (character - 0xD7C0) << 10 | (second & 0x3FF);
                bytes = rest;
            }
        }
        if (character > 0x10FFFF || character >> 11 == 0xD800 >> 11)
            appendBadMark(text);
        else
            appendCharacter(text.utf8, character);
    }
    return text;
}

} // namespace

DecodedText decodeText(std::string_view bytes) {
    for (const WideEncoding encoding : {WideEncoding{4, true}, {4, false}, {2, true}, {2, false}}) {
        std::string_view rest = bytes;
        if (const char32_t first = encoding.takeUnit(rest); first == 0xFEFF || first == '{' || first == '[')
            return decodeWide(first == 0xFEFF ? rest : bytes, encoding);
    }
    if (bytes.starts_with("\uFEFF"))
        bytes.remove_prefix(3);
    if (isUtf8(bytes))
        return {std::string(bytes)};
    DecodedText text;
    while (!bytes.empty()) {
        const bool isMark = bytes.starts_with("\uFFFD");
        if (const char32_t character = takeCharacter(bytes); character == kReplacementCharacter && !isMark)
            appendBadMark(text);
        else
            appendCharacter(text.utf8, character);
    }
    return text;
}

void refuseConflictMarkers(std::string_view text) {
    constexpr std::size_t kMostNamed = 10;
    Strings openings;
    std::string leftOver;
    for (int line = 1; !text.empty() && openings.size() < kMostNamed; ++line) {
        if (text.starts_with("<<<<<<<"))
            openings.push_back(std::to_string(line));
        else if (leftOver.empty() && (text.starts_with("=======") || text.starts_with(">>>>>>>")))
            leftOver = std::to_string(line);
        text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    }
    if (!openings.empty() || !leftOver.empty())
        throw FileError(
            (openings.size() > 1 ? "lines " : "line ") + (openings.empty() ? leftOver : joined(openings, ", ")),
            "git's conflict markers are in the file; keep one side of each conflict, and delete the marker lines");
}

} // namespace topple
