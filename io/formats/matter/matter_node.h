#pragma once

#include "io/formats/foreign/bad_numbers.h"
#include "io/formats/json/json.h"
#include "io/formats/matter/matter_units.h"
#include "model/workspace/qt_text.h"

#include <array>
#include <set>

namespace topple::matter {

/// Returns the key that marks a reference, or nothing unless the JSON is a table of entries that refer to each other.
/// MatterTools sets "$", and Resurrect.js has "#" by default.
std::string referencePrefixOf(const Json& root);

/// The entries of a MatterTools export, in which {"$": 12} stands for entry 12. Empty for plain JSON.
class ReferenceTable {
public:
    explicit ReferenceTable(const Json& root);

    bool empty() const { return entries_.empty(); }
    Json resolve(const Json& value) const;
    /// The list that spells a number which is not finite, as in {"$v": ["Infinity"]}; missing for any other value.
    Json spellingOf(const Json& value) const { return value[spellingKey_]; }
    /// Throws FileError once references have led to far more than the file holds, as they do when they form a loop.
    void countVisits(const Json& list);

    /// The bad numbers that nodes have met since they were last marked on an item.
    BadNumbers badNumbers;

private:
    std::string prefix_;
    std::string spellingKey_;
    std::vector<Json> entries_;
    std::size_t visitsLeft_ = 0;
};

/// A value of a Matter.js scene, the same whether the file is plain JSON or a table of references.
class Node {
public:
    Node(const Json& value, ReferenceTable& table) : json_(table.resolve(value)), table_(&table) {}

    const Json& json() const { return json_; }
    bool hasValue() const { return json_.hasValue(); }
    /// Also looks in "options", where some savers leave what they passed to Bodies.rectangle and its kin.
    Node operator[](std::string_view key) const {
        const Json own = json_[key];
        Node member(!own.exists() && json_["options"].isObject() ? json_["options"][key] : own, *table_);
        member.keys_ = {keys_[1], key};
        return member;
    }
    /// A missing list has no items.
    std::vector<Node> items() const;

    /// JSON.stringify writes null for Infinity; MatterTools and some people spell it out.
    bool isInfinite() const;
    /// A NaN, an infinity or null joins the bad numbers, and 0 or the fallback stands in for it. These throw FileError
    /// for what is no number at all, and the first also for one that is missing.
    double number() const;
    double number(double fallback) const { return json_.exists() && !noteIfBad() ? json_.toDouble() : fallback; }
    std::int64_t integer(std::int64_t fallback) const {
        return hasValue() && !noteIfBad() ? json_.toInteger() : fallback;
    }
    /// Reads {x, y} or [x, y]. A missing point is the origin.
    Point point() const;
    bool flag() const { return json_.toBool(false); }
    /// Returns the type's name in lower case.
    QString typeName() const { return toQt(json_["type"].toString({})).trimmed().toLower(); }
    /// The same value as a body or a constraint, from which the names of bad numbers begin.
    Node asItem() const { return {json_, *table_}; }
    BadNumbers& badNumbers() const { return table_->badNumbers; }

private:
    bool noteIfBad() const;

    Json json_;
    ReferenceTable* table_;
    std::array<std::string_view, 2> keys_; ///< The last two keys of this value's path.
};

using KeySet = std::set<std::string, std::less<>>;

/// The keys are separated by spaces.
KeySet keySet(const QByteArray& keys);

/// What a game has put on one of Matter's objects becomes custom properties, or is reported as dropped.
void readOwnData(const Node& owner, const KeySet& known, Extras& extras, const std::string& place, Report& report);

} // namespace topple::matter
