#pragma once

#include "io/formats/json/json.h"
#include "io/formats/matter/matter_units.h"

namespace topple::matter {

/// What marks a reference, if this is a table whose first entry is a composite that refers to the others; else empty.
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
    /// Also from "options", where some savers leave what they passed to Bodies.rectangle and its kin.
    Node operator[](std::string_view key) const {
        const Json own = json_[key];
        return {!own.exists() && json_["options"].isObject() ? json_["options"][key] : own, *table_};
    }
    /// Empty for a missing list.
    std::vector<Node> items() const;

    /// JSON.stringify writes null for Infinity; MatterTools and some people spell it out.
    bool isInfinite() const;
    /// These throw FileError for anything but finite numbers.
    double number() const;
    double number(double fallback) const { return hasValue() ? number() : fallback; }
    /// From {x, y} or [x, y]; the origin if missing.
    Point point() const;
    bool flag() const { return json_.toBool(false); }
    /// In lower case.
    QString typeName() const { return json_["type"].toString({}).trimmed().toLower(); }

private:
    Json json_;
    ReferenceTable* table_;
};

} // namespace topple::matter
