#include "model/edit/arrange/merging.h"

#include <iterator>
#include <map>

namespace topple {
namespace {

template <class Entry, class KeyOf>
std::vector<Entry> mergedEntries(const std::vector<Entry>& own, const std::vector<Entry>& before,
                                 const std::vector<Entry>& after, const KeyOf& keyOf) {
    if (own == before || before == after)
        return own == before ? after : own;
    const auto byKey = [&](const std::vector<Entry>& entries) {
        std::map<decltype(keyOf(Entry())), const Entry*> found;
        for (const Entry& entry : entries)
            found[keyOf(entry)] = &entry;
        return found;
    };
    auto owned = byKey(own);
    auto old = byKey(before);
    auto edited = byKey(after);
    const auto isEdited = [&](const auto& key) {
        return old[key] && edited[key] ? *old[key] != *edited[key] : old[key] != edited[key];
    };
    std::vector<Entry> merged;
    for (const Entry& entry : own) {
        if (const Entry* kept = isEdited(keyOf(entry)) ? edited[keyOf(entry)] : &entry)
            merged.push_back(*kept);
    }
    std::ranges::copy_if(after, std::back_inserter(merged),
                         [&](const Entry& entry) { return !owned[keyOf(entry)] && isEdited(keyOf(entry)); });
    return merged;
}

} // namespace

bool isNear(const Value& a, const Value& b, float slack) {
    const auto isClose = [slack](Vec2 p, Vec2 q) { return distance(p, q) <= slack; };
    const auto near = [&]<class T>(const T& mine) {
        const T* theirs = std::get_if<T>(&b);
        if constexpr (std::is_same_v<T, float>)
            return theirs && std::abs(mine - *theirs) <= slack;
        else if constexpr (std::is_same_v<T, Vec2>)
            return theirs && isClose(mine, *theirs);
        else if constexpr (std::is_same_v<T, Points>)
            return theirs && std::ranges::equal(mine, *theirs, isClose);
        else
            return a == b;
    };
    return std::visit(near, a);
}

Value mergedValue(const Value& own, const Value& before, const Value& after, float slack) {
    if (isNear(before, after, slack))
        return own;
    const auto* mine = std::get_if<Vec2>(&own);
    const auto* old = std::get_if<Vec2>(&before);
    const auto* edited = std::get_if<Vec2>(&after);
    if (!mine || !old || !edited)
        return after;
    return Vec2{std::abs(old->x - edited->x) <= slack ? mine->x : edited->x,
                std::abs(old->y - edited->y) <= slack ? mine->y : edited->y};
}

Extras mergedExtras(const Extras& own, const Extras& before, const Extras& after) {
    return {
        mergedEntries(own.custom, before.custom, after.custom, [](const CustomProperty& each) { return each.name; }),
        mergedEntries(own.unknown, before.unknown, after.unknown,
                      [](const UnknownKey& each) { return std::pair(each.group, each.key); })};
}

std::vector<Shape> mergedShapes(const std::vector<Shape>& own, const std::vector<Shape>& before,
                                const std::vector<Shape>& after) {
    std::vector<Shape> merged;
    auto unmatched = before.begin();
    for (const Shape& shape : after) {
        // An edit that adds or removes shapes keeps the order of the others.
        const auto old = before.size() == after.size() ? unmatched : std::find(unmatched, before.end(), shape);
        if (old == before.end()) {
            merged.push_back(shape);
            continue;
        }
        unmatched = old + 1;
        if (const auto index = std::size_t(old - before.begin()); index < own.size()) {
            Shape& result = merged.emplace_back(mergedItem(own[index], *old, shape));
            result.group = std::int64_t(result.group) * own[index].group > 0 ? own[index].group : result.group;
        }
    }
    if (own.size() > before.size())
        merged.insert(merged.end(), own.begin() + std::ssize(before), own.end());
    return merged.empty() && !own.empty() ? after : merged;
}

} // namespace topple
