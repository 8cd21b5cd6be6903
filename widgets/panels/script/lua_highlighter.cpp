#include "widgets/panels/script/lua_highlighter.h"

#include "model/script/scanner.h"
#include "widgets/style/theme.h"

#include <QRegularExpression>

namespace topple {
namespace {

std::optional<QColor> colourOfToken(std::string_view token, std::string_view after) {
    static const std::set<std::string_view> keywords{
        "and", "break", "do",  "else", "elseif", "end",    "false",  "for",  "function", "goto",  "if",
        "in",  "local", "nil", "not",  "or",     "repeat", "return", "then", "true",     "until", "while"};
    const bool dark = theme().dark;
    if (token.starts_with("--"))
        return theme().muted;
    if (token[0] == '"' || token[0] == '\'' || (token[0] == '[' && token.size() > 1))
        return QColor(dark ? 0x56C586 : 0x1B7A43);
    if (token[0] >= '0' && token[0] <= '9')
        return QColor(dark ? 0xF0A35E : 0xB3560B);
    if (keywords.contains(token))
        return QColor(dark ? 0xC29BFF : 0x8338C4);
    return after.starts_with('(') && QChar::isLetter(uchar(token[0])) ? std::optional(theme().accent) : std::nullopt;
}

} // namespace

void LuaHighlighter::highlightBlock(const QString& line) {
    static const QRegularExpression opening(R"(^(--)?\[(=*)\[)");
    const int state = previousBlockState();
    const std::string opener = state < 0 ? "" : (state % 2 ? "--[" : "[") + std::string(state / 2, '=') + '[';
    // Latin-1 has one byte for each character, which keeps the offsets.
    const std::string text = opener + line.toLatin1().toStdString() + '\n';
    setCurrentBlockState(-1);
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view token = rest.substr(0, script::lengthOfToken(rest));
        const int start = int(text.size() - rest.size()) - int(opener.size());
        rest.remove_prefix(token.size());
        if (const auto colour = colourOfToken(token, rest))
            setFormat(std::max(start, 0), int(token.size()) + std::min(start, 0), *colour);
        if (!rest.empty())
            continue;
        if (const auto open = opening.match(QString::fromLatin1(token)); open.hasMatch())
            setCurrentBlockState(int(2 * open.capturedLength(2) + open.capturedLength(1) / 2));
    }
}

} // namespace topple
