#include "model/script/pattern.h"

#include "model/core/text.h"
#include "model/script/sandbox.h"

#include <algorithm>
#include <array>

namespace topple::script {
namespace {

/// Both are Lua's own limits. Each quantifier is a level of recursion.
constexpr std::size_t kMaxCaptures = 32;
constexpr std::ptrdiff_t kMaxQuantifiers = 200;

/// What a % and this character stand for, as in the C locale.
const std::bitset<256>& escapedSet(char character) {
    static const auto sets = [] {
        // Each class is a list of ranges, given by their ends.
        using namespace std::string_view_literals;
        constexpr std::array<std::pair<char, std::string_view>, 11> kClasses{{{'a', "AZaz"},
                                                                              {'c', "\0\x1F\x7F\x7F"sv},
                                                                              {'d', "09"},
                                                                              {'g', "!~"},
                                                                              {'l', "az"},
                                                                              {'p', "!/:@[`{~"},
                                                                              {'s', "\t\r  "},
                                                                              {'u', "AZ"},
                                                                              {'w', "09AZaz"},
                                                                              {'x', "09AFaf"},
                                                                              {'z', "\0\0"sv}}};
        std::array<std::bitset<256>, 256> all;
        for (std::size_t code = 0; code < all.size(); ++code)
            all[code].set(code);
        for (const auto& [letter, ranges] : kClasses) {
            std::bitset<256>& set = all[std::uint8_t(letter)].reset();
            for (std::size_t i = 0; i < ranges.size(); i += 2) {
                for (std::size_t code = std::uint8_t(ranges[i]); code <= std::uint8_t(ranges[i + 1]); ++code)
                    set.set(code);
            }
            all[std::uint8_t(letter - 'a' + 'A')] = ~set;
        }
        return all;
    }();
    return sets[std::uint8_t(character)];
}

char takeFirst(std::string_view& text) {
    const char first = text.front();
    text.remove_prefix(1);
    return first;
}

} // namespace

Pattern::Pattern(lua_State* lua, std::string_view text) : lua_(lua) {
    Sandbox::of(lua).charge(lua, 5 + std::ssize(text));
    while (!text.empty()) {
        Item& item = items_.emplace_back(readItem(text));
        if (item.type == Item::Type::Single && text.find_first_of("*+-?") == 0)
            item.quantifier = takeFirst(text);
    }
    if (!open_.empty())
        failAsMalformed("a '(' is not closed");
    if (std::ranges::count_if(items_, &Item::quantifier) > kMaxQuantifiers)
        fail(lua, fmt::format("a pattern may have at most {} repetitions", kMaxQuantifiers));
}

void Pattern::failAsMalformed(const std::string& cause) const {
    fail(lua_, fmt::format("malformed pattern: {}", cause));
}

Pattern::Item Pattern::readItem(std::string_view& text) {
    const char first = takeFirst(text);
    switch (first) {
    case '%': return readEscape(text);
    case '[': return {.set = readSet(text)};
    case '.': return {.set = CharacterSet().set()};
    case '(':
        if (captures_.size() == kMaxCaptures)
            fail(lua_, fmt::format("a pattern may have at most {} captures", kMaxCaptures));
        open_.push_back(captures_.size());
        captures_.push_back({.isPosition = text.starts_with(')')});
        return {.type = Item::Type::Open, .capture = open_.back()};
    case ')': {
        if (open_.empty())
            failAsMalformed("a ')' closes nothing");
        const std::size_t capture = open_.back();
        open_.pop_back();
        return {.type = Item::Type::Close, .capture = capture};
    }
    default: break;
    }
    if (first == '$' && text.empty())
        return {.type = Item::Type::End};
    return {.set = CharacterSet().set(std::uint8_t(first))};
}

Pattern::Item Pattern::readEscape(std::string_view& text) {
    if (text.empty())
        failAsMalformed("it ends with '%'");
    const char letter = takeFirst(text);
    if (letter == 'b') {
        if (text.size() < 2)
            failAsMalformed("'%b' needs two characters");
        const std::string_view brackets = text.substr(0, 2);
        text.remove_prefix(2);
        return {.type = Item::Type::Balanced, .brackets = brackets};
    }
    if (letter == 'f') {
        if (text.empty() || takeFirst(text) != '[')
            failAsMalformed("'%f' needs a set in brackets");
        return {.type = Item::Type::Frontier, .set = readSet(text)};
    }
    if (letter >= '0' && letter <= '9') {
        const auto capture = std::size_t(letter - '1');
        if (capture >= captures_.size() || std::ranges::count(open_, capture) > 0)
            failAsMalformed(fmt::format("there is no capture {} to repeat", letter));
        return {.type = Item::Type::Repeat, .capture = capture};
    }
    return {.set = escapedSet(letter)};
}

Pattern::CharacterSet Pattern::readSet(std::string_view& text) const {
    const bool isComplement = text.starts_with('^');
    text.remove_prefix(isComplement ? 1 : 0);
    std::size_t end = 0; // The first character is a member even if it is a bracket.
    while (end < text.size() && (end == 0 || text[end] != ']'))
        end += text[end] == '%' ? 2 : 1;
    if (end >= text.size())
        failAsMalformed("a '[' is not closed");
    CharacterSet set;
    for (std::size_t i = 0; i < end; ++i) {
        if (text[i] == '%') {
            set |= escapedSet(text[++i]);
            continue;
        }
        const std::size_t low = std::uint8_t(text[i]);
        i += i + 2 < end && text[i + 1] == '-' ? 2 : 0;
        for (std::size_t code = low; code <= std::uint8_t(text[i]); ++code)
            set.set(code);
    }
    text.remove_prefix(end + 1);
    return isComplement ? ~set : set;
}

void Pattern::spend(std::size_t steps) {
    constexpr std::size_t kStepsPerInstruction = 2;
    constexpr std::size_t kBatch = 32; // A charge reads the clock, which costs more than a step.
    if (unpaid_ += steps; unpaid_ >= kBatch)
        Sandbox::of(lua_).charge(lua_, std::int64_t(std::exchange(unpaid_, 0) / kStepsPerInstruction));
}

std::optional<std::size_t> Pattern::matchAt(std::string_view subject, std::size_t start) {
    subject_ = subject;
    spend(1);
    return match(0, start);
}

bool Pattern::isInSet(const Item& item, std::size_t at) const {
    return at < subject_.size() && item.set[std::uint8_t(subject_[at])];
}

std::optional<std::size_t> Pattern::match(std::size_t item, std::size_t at) {
    std::optional<std::size_t> end = at;
    for (; end && item < items_.size(); ++item) {
        spend(1);
        if (items_[item].quantifier != 0)
            return matchQuantified(item, *end);
        end = matchOnce(items_[item], *end);
    }
    return end;
}

std::optional<std::size_t> Pattern::matchQuantified(std::size_t item, std::size_t at) {
    const Item& repeated = items_[item];
    if (repeated.quantifier == '-') {
        std::optional<std::size_t> end = match(item + 1, at);
        while (!end && isInSet(repeated, at))
            end = match(item + 1, ++at);
        return end;
    }
    std::size_t longest = 0;
    while (isInSet(repeated, at + longest) && (repeated.quantifier != '?' || longest == 0))
        ++longest;
    spend(longest);
    const std::size_t shortest = repeated.quantifier == '+' ? 1 : 0;
    for (std::size_t count = longest + 1; count-- > shortest;) {
        if (const auto end = match(item + 1, at + count))
            return end;
    }
    return std::nullopt;
}

std::optional<std::size_t> Pattern::matchOnce(const Item& item, std::size_t at) {
    const auto endIf = [](bool matches, std::size_t end) { return matches ? std::optional(end) : std::nullopt; };
    switch (item.type) {
    case Item::Type::Single: return endIf(isInSet(item, at), at + 1);
    case Item::Type::Open:
    case Item::Type::Close: {
        auto& capture = captures_[item.capture];
        return (item.type == Item::Type::Open ? capture.start : capture.end) = at;
    }
    case Item::Type::End: return endIf(at == subject_.size(), at);
    case Item::Type::Repeat: {
        const auto [isPosition, start, end] = captures_[item.capture];
        spend((end - start) / 16);
        return endIf(!isPosition && subject_.substr(at).starts_with(subject_.substr(start, end - start)),
                     at + end - start);
    }
    case Item::Type::Frontier: {
        // Beyond both ends the subject counts as zero bytes.
        const auto holds = [&](std::size_t index) {
            return index < subject_.size() ? isInSet(item, index) : item.set[0];
        };
        return endIf(!holds(at - 1) && holds(at), at);
    }
    case Item::Type::Balanced: break;
    }
    if (!subject_.substr(at).starts_with(item.brackets.front()))
        return std::nullopt;
    int depth = 1;
    while (depth > 0 && ++at < subject_.size()) {
        spend(1);
        depth += subject_[at] == item.brackets.back() ? -1 : int(subject_[at] == item.brackets.front());
    }
    return endIf(depth == 0, at + 1);
}

void Pattern::pushCapture(int index) const {
    const auto [isPosition, start, end] = captures_[std::size_t(index)];
    if (isPosition)
        lua_pushinteger(lua_, lua_Integer(start) + 1);
    else
        pushBytes(lua_, subject_.substr(start, end - start));
}

} // namespace topple::script
