#pragma once

#include <QString>

#include <vector>

namespace topple {

struct Problem {
    QString place; ///< Such as "shapes[0].radius"; may be empty.
    QString cause;

    bool operator==(const Problem&) const = default;
    QString text() const { return place.isEmpty() ? cause : place + ": " + cause; }
};

using Problems = std::vector<Problem>;

} // namespace topple
