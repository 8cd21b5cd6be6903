#pragma once

#include "model/core/text.h"

#include <vector>

namespace topple {

struct Problem {
    std::string place; ///< Such as "shapes[0].radius"; may be empty.
    std::string cause;

    bool operator==(const Problem&) const = default;
    std::string text() const { return place.empty() ? cause : place + ": " + cause; }
};

using Problems = std::vector<Problem>;

} // namespace topple
