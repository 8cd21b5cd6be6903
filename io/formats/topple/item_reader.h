#pragma once

#include "io/formats/format.h"
#include "model/scene/properties.h"

namespace topple {

Vec2 readVector(const Json& json);

/// The same but for letter case, or for one letter that is wrong, missing, spare or swapped with its neighbour.
bool looksLike(std::string_view typed, std::string_view key);
/// The warning for an unknown key that was probably meant to be this one.
QString suggestionOf(std::string_view key);

/// Reads objects by the property table. It gathers problems, so that one pass names them all.
class ItemReader {
public:
    explicit ItemReader(Report& report) : report_(report) {}

    /// Other keys go to the item's extras, but for those that the caller reads itself. False if there was a problem.
    template <class Item>
    bool read(const Json& json, Item& item, std::initializer_list<std::string_view> callersKeys = {});

    /// Runs the function, and notes a FileError in place of passing it on. False if there was one.
    template <class Function>
    bool attempt(const Function& function) {
        try {
            function();
            return true;
        } catch (const FileError& error) {
            note(error.problems);
            return false;
        }
    }

    /// For problems whose places are paths within this value.
    void noteWithin(const Json& json, const Problems& problems);
    void warn(const Json& json, const QString& cause);
    /// Throws the problems found so far, if any.
    void finish() const;

private:
    template <class Item>
    void readMembers(const Json& json, Item& item, std::string_view group,
                     std::initializer_list<std::string_view> callersKeys);
    void note(const Problems& problems);

    Report& report_;
    Problems problems_;
    std::size_t warningCount_ = 0;
};

} // namespace topple
