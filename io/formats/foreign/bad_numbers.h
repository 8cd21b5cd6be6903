#pragma once

#include "io/formats/base/format.h"

#include <map>

namespace topple {

/// The NaN, Infinity and null that stand in another engine's file where one item's numbers belong.
class BadNumbers {
public:
    /// The name is such as "position.x", and the spelling is the file's.
    void add(const std::string& name, const std::string& spelling) { spellings_.try_emplace(name, spelling); }
    /// Adds the bad numbers of a part of the item, such as "fixture[2]".
    void addAll(const std::string& part, const BadNumbers& within);
    bool empty() const { return spellings_.empty(); }
    /// Returns whether a bad number has one of these names, or lies within a value that has.
    bool touch(std::initializer_list<const char*> names) const;

    /// Reports the bad numbers, lists them in the custom property "badValues", and forgets them.
    void markOn(Extras& extras, const std::string& place, Report& report);

private:
    std::map<std::string, std::string> spellings_;
};

/// Keeps a body whose place or outline is not known from hitting the others.
void disableLostBody(Body& body, const std::string& place, Report& report);

} // namespace topple
