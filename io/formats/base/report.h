#pragma once

#include "io/formats/json/json.h"
#include "model/core/text.h"

#include <unordered_map>

namespace topple {

/// What a conversion approximated, repaired or dropped.
class Report {
public:
    /// Notes of one cause are gathered into one line, which names so many of their places.
    void add(const std::string& place, const std::string& cause, std::size_t mostNamed = 3);
    /// Adds a note on something that does not affect the motion, such as a title.
    void addMinor(const std::string& place, const std::string& cause);
    void addBadBytesOf(const JsonDocument& document);
    bool empty() const { return entries_.empty(); }
    /// Returns lines such as "bodies[3], bodies[7] and 12 more: cause", in the order in which the causes came up, the
    /// minor ones last.
    Strings lines() const;

private:
    struct Entry {
        std::string cause;
        Strings firstPlaces;
        std::size_t count = 0;
        bool minor = false;
    };

    std::vector<Entry> entries_;
    std::unordered_map<std::string, std::size_t> indexByCause_;
};

} // namespace topple
