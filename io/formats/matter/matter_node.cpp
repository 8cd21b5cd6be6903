#include "io/formats/matter/matter_node.h"

#include "model/core/text.h"

namespace topple::matter {

std::string referencePrefixOf(const Json& root) {
    if (!root.isArray() || root.size() == 0)
        return {};
    for (const char* key : {"bodies", "world"}) {
        const Json reference = (*root.begin())[key];
        if (reference.isObject() && reference.size() == 1 && (*reference.begin()).size() == 0)
            return std::string((*reference.begin()).key());
    }
    return {};
}

ReferenceTable::ReferenceTable(const Json& root)
    : prefix_(referencePrefixOf(root)), spellingKey_((prefix_.empty() ? "$" : prefix_) + 'v'),
      entries_(prefix_.empty() ? std::vector<Json>() : root.elements()), visitsLeft_(4 * entries_.size()) {}

Json ReferenceTable::resolve(const Json& value) const {
    if (empty() || value.size() != 1 || !value[prefix_].exists())
        return value;
    const std::int64_t index = value[prefix_].toInteger();
    if (index == -1)
        return value["undefined"];
    if (index < 0 || std::size_t(index) >= entries_.size())
        value.fail(fmt::format("refers to entry {}, but the file has {} entries", index, entries_.size()));
    return entries_[std::size_t(index)];
}

void ReferenceTable::countVisits(const Json& list) {
    if (empty())
        return;
    if (list.size() > visitsLeft_)
        list.fail("the file's references lead to this list again and again");
    visitsLeft_ -= list.size();
}

std::vector<Node> Node::items() const {
    std::vector<Node> nodes;
    table_->countVisits(json_.optionalList());
    for (const Json item : json_)
        nodes.emplace_back(item, *table_).keys_ = keys_;
    return nodes;
}

bool Node::isInfinite() const {
    const Json spelled = table_->spellingOf(json_);
    const std::string_view word = (spelled.size() == 1 ? *spelled.begin() : json_).text();
    return json_.type() == Json::Type::Null || word == "Infinity" || word == "Inf";
}

bool Node::noteIfBad() const {
    const Json spelled = table_->spellingOf(json_);
    if (json_.type() != Json::Type::Null && !spelled.exists() && std::abs(json_.toDouble()) < 1e30)
        return false;
    const std::string name = fmt::format("{}{}{}", keys_[0], keys_[0].empty() ? "" : ".", keys_[1]);
    const Json word = spelled.size() == 1 ? *spelled.begin() : json_;
    badNumbers().add(name, word.isString() || word.isNumber() ? firstCharacters(word.toString(), 20) : "null");
    return true;
}

double Node::number() const {
    return noteIfBad() ? 0 : json_.toDouble();
}

Point Node::point() const {
    if (!hasValue())
        return {};
    if (json_.isArray() && json_.size() == 2) {
        const std::vector<Node> pair = items();
        return {pair[0].number(), pair[1].number()};
    }
    json_.expectObject();
    return {(*this)["x"].number(0), (*this)["y"].number(0)};
}

} // namespace topple::matter
