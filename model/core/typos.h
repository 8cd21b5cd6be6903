#pragma once

#include "model/core/text.h"

namespace topple {

/// Whether the two are the same but for letter case, and for one letter that is wrong, missing, spare or swapped with
/// its neighbour.
inline bool differByATypo(std::string_view typed, std::string_view known) {
    const auto same = [](char a, char b) { return lowerCase(a) == lowerCase(b); };
    for (; !typed.empty() && !known.empty() && same(typed.front(), known.front()); known.remove_prefix(1))
        typed.remove_prefix(1);
    for (; !typed.empty() && !known.empty() && same(typed.back(), known.back()); known.remove_suffix(1))
        typed.remove_suffix(1);
    const auto isOneLetterAtMost = [](std::string_view rest) { return rest.size() <= 4 && characterCount(rest) <= 1; };
    return (isOneLetterAtMost(typed) && isOneLetterAtMost(known)) ||
           (typed.size() == 2 && known.size() == 2 && same(typed[0], known[1]) && same(typed[1], known[0]));
}

} // namespace topple
