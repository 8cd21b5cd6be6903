#pragma once

#include "model/script/values.h"

#include <bitset>
#include <vector>

namespace topple::script {

/// A pattern as section 6.4.1 of Lua's manual defines it. Lua's own matcher cannot be interrupted and may take years,
/// so this one charges its work to the sandbox.
class Pattern {
public:
    /// Raises an error if the text, which has no anchor in front, is malformed. It must outlive the pattern.
    Pattern(lua_State* lua, std::string_view text);

    /// The end of the match that begins at that index, if there is one. The subject must outlive its captures.
    std::optional<std::size_t> matchAt(std::string_view subject, std::size_t start);

    int captureCount() const { return int(captures_.size()); }
    /// Pushes one of the last match's, counted from 0.
    void pushCapture(int index) const;

private:
    using CharacterSet = std::bitset<256>;

    struct Item {
        enum class Type : std::uint8_t { Single, Open, Close, Repeat, Balanced, Frontier, End };

        Type type = Type::Single;
        CharacterSet set;
        char quantifier = 0;
        std::size_t capture = 0;
        std::string_view brackets;
    };

    struct Capture {
        bool isPosition = false;
        std::size_t start = 0;
        std::size_t end = 0;
    };

    // These take what they read off the front of the text.
    Item readItem(std::string_view& text);
    Item readEscape(std::string_view& text);
    CharacterSet readSet(std::string_view& text) const;
    [[noreturn]] void failAsMalformed(const std::string& cause) const;

    std::optional<std::size_t> match(std::size_t item, std::size_t at);
    std::optional<std::size_t> matchQuantified(std::size_t item, std::size_t at);
    std::optional<std::size_t> matchOnce(const Item& item, std::size_t at);
    bool isInSet(const Item& item, std::size_t at) const;
    void spend(std::size_t steps);

    lua_State* lua_;
    std::vector<Item> items_;
    std::vector<Capture> captures_;
    std::vector<std::size_t> open_; ///< The captures that have yet to be closed, while it is read.
    std::string_view subject_;
    std::size_t unpaid_ = 0;
};

} // namespace topple::script
