#include "model/edit/arrange/naming.h"

#include "model/core/text.h"

namespace topple {

std::string UniqueNames::take(const std::string& wanted) {
    constexpr std::size_t kLongestStem = 70; // With its number, it fits the shortest limit of a name.
    const std::size_t space = wanted.find_last_not_of("0123456789");
    const bool isNumbered = space != std::string::npos && space + 1 < wanted.size() && wanted[space] == ' ';
    const std::string stem = firstCharacters(isNumbered ? wanted.substr(0, space) : wanted, kLongestStem);
    std::string name = wanted;
    for (int& last = lastNumbers_.try_emplace(stem, 1).first->second; !used_.insert(name).second;)
        name = stem + ' ' + std::to_string(++last);
    return name;
}

std::string everydayNameOf(const Joint& joint) {
    switch (joint.type) {
    case JointType::Revolute: return joint.enableMotor ? "motor" : "pin";
    case JointType::Prismatic: return "slider";
    case JointType::Distance: return joint.isSpring() ? "spring" : joint.enableLimit ? "string" : "rod";
    case JointType::Wheel:
    case JointType::Friction:
    case JointType::Motor: return typeLabelOf(joint) + " joint";
    default: return typeLabelOf(joint);
    }
}

std::string displayNameOf(ItemRef item, const Scene& scene) {
    std::string name = "world";
    withKind<Kinds>(item.kind, [&]<class Item>() {
        if (const Item* found = scene.find<Item>(item))
            name = trimmed(found->name).empty() ? automaticNameOf(*found) : found->name;
    });
    return name;
}

void nameNewItems(Draft& draft) {
    Kinds::forEach([&]<class Item>() {
        std::optional<UniqueNames> names;
        for (const Change<Item>& change : ofKind<Item>(draft.scene).changesSince(ofKind<Item>(draft.base()))) {
            if (change.before || !change.after->name.empty())
                continue;
            if (!names)
                names.emplace(ofKind<Item>(draft.scene));
            draft.change(change.id(), [&](Item& item) { item.name = names->take(automaticNameOf(item)); });
        }
    });
}

} // namespace topple
