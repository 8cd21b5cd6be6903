#include "io/exporters/mentions.h"

namespace topple {
namespace {

constexpr std::string_view kLuaSpace = " \t\r\n";

bool isInIdentifier(char letter) {
    return letter == '_' || (letter >= '0' && letter <= '9') || (lowerCase(letter) >= 'a' && lowerCase(letter) <= 'z');
}

std::string_view afterSpace(std::string_view text) {
    return text.substr(std::min(text.size(), text.find_first_not_of(kLuaSpace)));
}

/// Whether the text goes on as a call whose whole first argument is in quotes.
bool isCallWithLiteral(std::string_view text) {
    const bool hasParenthesis = text.starts_with('(');
    text = afterSpace(text.substr(hasParenthesis));
    const std::size_t close = text.find_first_of("\"'") == 0 ? text.find(text.front(), 1) : std::string_view::npos;
    return close != std::string_view::npos &&
           (!hasParenthesis || afterSpace(text.substr(close + 1)).find_first_of(",)") == 0);
}

} // namespace

Mentions::Mentions(const Scene& scene) {
    for (const Script& script : ofKind<Script>(scene)) {
        if (script.enabled)
            scripts_ += script.source + '\n';
    }
    for (const Label& label : ofKind<Label>(scene)) {
        if (label.isLive() && !scene.hasFlag(label.id, &EditorMetadata::hidden))
            labels_ += label.text + '\n';
    }
    for (auto start = scripts_.begin(); start != scripts_.end();) {
        const auto end = std::find_if_not(start, scripts_.end(), isInIdentifier);
        words_.emplace(start, end);
        start = std::find_if(end, scripts_.end(), isInIdentifier);
    }
    // Each stretch between two like marks counts, so that an apostrophe in a comment cannot hide a literal.
    for (const std::string_view marks : {"\"", "'", "[]"}) {
        for (std::size_t open = scripts_.find_first_of(marks), close = 0; open != std::string::npos; open = close) {
            close = scripts_.find_first_of(marks, open + 1);
            if (close != std::string::npos && (marks != "[]" || scripts_.compare(close, 2, "]]") == 0))
                literals_.insert(scripts_.substr(open + 1, close - open - 1));
        }
    }
}

bool Mentions::inScripts(std::string_view name) const {
    constexpr std::size_t kLongestPart = 80;
    if (name.empty() || !hasScripts())
        return false;
    if (words_.contains(name) || literals_.contains(name))
        return true;
    for (std::size_t size = 1; size < std::min(name.size(), kLongestPart); ++size) {
        if (literals_.contains(name.substr(0, size)) || literals_.contains(name.substr(name.size() - size)))
            return true;
    }
    // A format such as "coin%d" begins with the name, less its number.
    const std::string format = std::string(name.substr(0, name.find_last_not_of("0123456789") + 1)) + '%';
    const auto next = literals_.lower_bound(format);
    return next != literals_.end() && next->starts_with(format);
}

bool Mentions::inLabels(std::string_view name) const {
    for (std::size_t at = name.empty() ? std::string::npos : labels_.find(name); at != std::string::npos;
         at = labels_.find(name, at + 1)) {
        if (const std::size_t brace = labels_.find_last_of("{}", at);
            brace != std::string::npos && labels_[brace] == '{')
            return true;
    }
    return false;
}

bool Mentions::callsWithVariable(std::string_view function) const {
    for (std::size_t at = scripts_.find(function); at != std::string::npos; at = scripts_.find(function, at + 1)) {
        const std::size_t end = at + function.size();
        const bool isWord = (at == 0 || !isInIdentifier(scripts_[at - 1])) && !isInIdentifier(scripts_[end]);
        if (isWord && !isCallWithLiteral(afterSpace(std::string_view(scripts_).substr(end))))
            return true;
    }
    return false;
}

} // namespace topple
