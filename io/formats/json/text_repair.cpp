#include "io/formats/json/text_repair.h"

#include <QStringDecoder>

#include <algorithm>
#include <optional>
#include <utility>

namespace topple {
namespace {

/// The length of the comment, Markdown fence or odd space that begins the text, or 0.
std::size_t fillerLength(std::string_view text) {
    if (text.starts_with("//") || text.starts_with("```"))
        return std::min(text.find_first_of("\r\n"), text.size());
    if (text.starts_with("/*")) {
        const std::size_t end = text.find("*/", 2);
        return end == std::string_view::npos ? 0 : end + 2;
    }
    // No-break space, zero-width space, a misplaced byte-order mark, and the end-of-file mark of DOS.
    for (const std::string_view space : {"\xC2\xA0", "\xE2\x80\x8B", "\xEF\xBB\xBF", "\x1A"}) {
        if (text.starts_with(space))
            return space.size();
    }
    return 0;
}

} // namespace

DecodedText decodeText(const QByteArray& bytes) {
    using Flag = QStringConverter::Flag;
    constexpr std::size_t kNamedPlaces = 3;
    const char16_t opener = bytes.left(4).contains('[') ? '[' : '{';
    QStringDecoder decoder(QStringConverter::encodingForData(bytes, opener).value_or(QStringConverter::Utf8),
                           Flag::Stateless);
    DecodedText text{QString(decoder(bytes)).toUtf8()};
    text.utf8.squeeze();
    constexpr QByteArrayView kMark = "\uFFFD";
    for (qsizetype at = -1; decoder.hasError() && (at = text.utf8.indexOf(kMark, at + 1)) >= 0; ++text.badCount) {
        if (text.firstBadOffsets.size() < kNamedPlaces)
            text.firstBadOffsets.push_back(at);
    }
    return text;
}

qsizetype RepairedJson::originalOffset(qsizetype offset) const {
    return offset - (std::ranges::lower_bound(addedQuotes, offset) - addedQuotes.begin());
}

RepairedJson repairJson(QByteArray text) {
    using namespace std::string_view_literals;
    char* const data = text.data();
    const auto size = std::size_t(text.size());
    char* pendingComma = nullptr;
    char previous = 0;
    std::vector<qsizetype> quotes;
    for (std::size_t i = 0; i < size; ++i) {
        const char character = data[i];
        if (character == ' ' || character == '\n' || character == '\r' || character == '\t')
            continue;
        if (const std::size_t filler = fillerLength({data + i, size - i})) {
            std::replace_if(data + i, data + i + filler, [](char c) { return c != '\n' && c != '\r'; }, ' ');
            i += filler - 1;
            continue;
        }
        if (pendingComma && (character == ']' || character == '}'))
            *pendingComma = ' ';
        pendingComma = character == ',' && previous != '[' && previous != '{' ? data + i : nullptr;
        previous = character;
        for (const std::string_view word : {"NaN"sv, "Infinity"sv, "-Infinity"sv}) {
            if (character == word.front() && std::string_view(data + i, size - i).starts_with(word)) {
                quotes.insert(quotes.end(), {qsizetype(i), qsizetype(i + word.size())});
                i += word.size() - 1;
                break;
            }
        }
        if (data[i] == '"') {
            for (++i; i < size && data[i] != '"'; ++i)
                i += data[i] == '\\';
        }
    }
    if (quotes.empty())
        return {text};
    QByteArray quoted;
    quoted.reserve(text.size() + qsizetype(quotes.size()));
    qsizetype done = 0;
    for (qsizetype& offset : quotes) {
        quoted.append(data + done, offset - done);
        done = std::exchange(offset, quoted.size());
        quoted += '"';
    }
    return {quoted.append(data + done, text.size() - done), std::move(quotes)};
}

} // namespace topple
