#include "io/formats/merge/unnumbered_items.h"

#include <deque>

namespace topple {
namespace {

template <class Item>
void matchItems(const MergeInput& base, const MergeInput& side, NewIds& ids) {
    std::map<std::string, std::deque<const Item*>> unmatched; // The base's, by name.
    for (const Item& old : ofKind<Item>(base.design())) {
        if (!base.unnumbered.contains(old.id) && !side.unnumbered.contains(old.id) && side.design().contains(old.id))
            ids[old.id] = number(old.id);
        else
            unmatched[old.name].push_back(&old);
    }
    // The function gives the base's items to try.
    const auto matchWhere = [&](const auto& candidatesFor, const auto& isSame) {
        constexpr std::size_t kMostTried = 64; // Items are mostly in the same order, and the time stays linear.
        for (const Item& own : ofKind<Item>(side.design())) {
            std::deque<const Item*>& candidates = candidatesFor(own);
            for (std::size_t i = 0; !ids.contains(own.id) && i < std::min(candidates.size(), kMostTried); ++i) {
                Item item = own;
                item.id = candidates[i]->id;
                item.name = candidates[i]->name;
                if ((side.unnumbered.contains(own.id) || base.unnumbered.contains(item.id)) &&
                    isSame(*candidates[i], item)) {
                    ids[own.id] = number(item.id);
                    candidates.erase(candidates.begin() + std::ptrdiff_t(i));
                }
            }
        }
    };
    const auto namesakesOf = [&](const Item& item) -> auto& { return unmatched[item.name]; };
    matchWhere(namesakesOf, std::equal_to<Item>());
    matchWhere(namesakesOf, [](const Item&, const Item&) { return true; });

    std::deque<const Item*> perhapsRenamed;
    for (const auto& entry : unmatched)
        perhapsRenamed.insert(perhapsRenamed.end(), entry.second.begin(), entry.second.end());
    std::ranges::sort(perhapsRenamed, {}, &Item::id);
    matchWhere([&](const Item&) -> auto& { return perhapsRenamed; }, std::equal_to<Item>());
}

struct SideToAlign {
    const char* owner;
    MergeInput& input;
    NewIds inBase;
    NewIds ids = {};
};

template <class Item>
void alignKind(const MergeInput& base, std::array<SideToAlign, 2>& sides, NewIds& baseIds, Strings& notes) {
    std::set<std::uint32_t> typed; // In any version.
    std::uint32_t highest = 0;
    for (const MergeInput* input : std::array<const MergeInput*, 3>{&base, &sides[0].input, &sides[1].input}) {
        for (const Item& item : ofKind<Item>(input->design())) {
            highest = std::max(highest, number(item.id));
            if (!input->unnumbered.contains(item.id))
                typed.insert(number(item.id));
        }
    }

    std::set<std::uint32_t> taken; // By the base's items.
    const auto claim = [&](ItemRef old, std::uint32_t id) {
        if (!baseIds.contains(old) && taken.insert(id).second)
            baseIds[old] = id;
    };
    for (const Item& old : ofKind<Item>(base.design())) {
        if (!base.unnumbered.contains(old.id))
            claim(old.id, number(old.id));
    }
    for (const SideToAlign& side : sides) {
        for (const auto& [item, old] : side.inBase) {
            if (item.kind == kKindOf<Item> && !side.input.unnumbered.contains(item))
                claim({item.kind, old}, item.id);
        }
    }
    for (const Item& old : ofKind<Item>(base.design())) {
        if (!baseIds.contains(old.id))
            claim(old.id, typed.contains(number(old.id)) ? ++highest : number(old.id));
    }

    for (SideToAlign& side : sides) {
        std::uint32_t last = highest; // An item that both sides have added alike gets the same id twice.
        for (const Item& item : ofKind<Item>(side.input.design())) {
            const std::uint32_t own = number(item.id);
            const bool isTyped = !side.input.unnumbered.contains(item.id);
            std::uint32_t& id = side.ids[item.id];
            if (const auto old = side.inBase.find(item.id); old != side.inBase.end())
                id = baseIds.at({kKindOf<Item>, old->second});
            else
                id = taken.contains(own) || (!isTyped && typed.contains(own)) ? ++last : own;
            if (isTyped && id != own)
                notes.push_back(fmt::format("{} {} is now {} {}", side.owner, describe(item.id, side.input.design()),
                                            Traits<Item>::info.singular(), id));
        }
    }
}

} // namespace

NewIds idsInBase(const MergeInput& base, const MergeInput& side) {
    NewIds ids;
    Kinds::forEach([&]<class Item>() { matchItems<Item>(base, side, ids); });
    return ids;
}

void alignIds(MergeInput& base, MergeInput& ours, MergeInput& theirs, Strings& notes) {
    if (base.unnumbered.empty() && ours.unnumbered.empty() && theirs.unnumbered.empty())
        return;
    std::array sides{SideToAlign{"our", ours, idsInBase(base, ours)},
                     SideToAlign{"their", theirs, idsInBase(base, theirs)}};
    NewIds baseIds;
    Kinds::forEach([&]<class Item>() { alignKind<Item>(base, sides, baseIds, notes); });
    base.renumber(baseIds);
    for (SideToAlign& side : sides)
        side.input.renumber(side.ids);
}

} // namespace topple
