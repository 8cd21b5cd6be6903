#include "model/fields/bad_values.h"

#include "model/fields/members.h"

namespace topple {
namespace {

/// The entries of an item's list of bad values.
Strings badEntriesOf(const Scene& scene, ItemRef item) {
    const auto& custom = customPropertiesOf(scene, item);
    const auto property = std::ranges::find(custom, kBadValuesProperty, &CustomProperty::name);
    const auto* list = property == custom.end() ? nullptr : std::get_if<std::string>(&property->value);
    Strings entries;
    for (std::size_t start = 0; list && start < list->size();) {
        const std::size_t end = std::min(list->find(',', start), list->size());
        entries.push_back(trimmed(std::string_view(*list).substr(start, end - start)));
        start = end + 1;
    }
    return entries;
}

/// The entry has the name that the other engine gives the value.
bool isEntryOf(const std::string& entry, const Field& field) {
    std::string name = entry.substr(0, entry.find('='));
    name = name.starts_with("fixture[") ? name.substr(name.find('.') + 1) : name;
    name = name == "frictionAir" ? "linearDamping"
                                 : replaced(replaced(name, "massData-", ""), "velocity", "linearVelocity");
    return name == field.key || name == field.shortName || field.key.starts_with(name + '.');
}

/// A body lists the bad values of its shapes too.
ItemRef listingItemOf(ItemRef item) {
    return item.kind == ItemKind::Shape ? ItemRef(item.body()) : item;
}

} // namespace

bool isBadInFrame(const FieldSource& source, BodyId body, MotionPart part) {
    static constexpr std::array kParts{&PartialMotion::x,         &PartialMotion::y,
                                       &PartialMotion::angle,     &PartialMotion::velocityX,
                                       &PartialMotion::velocityY, &PartialMotion::angularVelocity};
    const auto bad = source.now.badValues.find(body);
    return bad != source.now.badValues.end() && source.when == When::Now &&
           (bad->second >> (std::ranges::find(kParts, part) - kParts.begin()) & 1) != 0;
}

std::string badSpellingOf(const Field& field, const FieldSource& source, ItemRef item) {
    if (field.motionPart && isBadInFrame(source, item.body(), field.motionPart))
        return "NaN";
    for (const std::string& entry : badEntriesOf(source.design, listingItemOf(item))) {
        if (isEntryOf(entry, field) && (item.kind != ItemKind::Shape || field.key != "angle"))
            return entry.substr(entry.find('=') + 1);
    }
    return {};
}

void forgetBadValue(Draft& draft, const Field& field, ItemRef item) {
    const ItemRef owner = listingItemOf(item);
    Strings entries = draft.scene.contains(owner) ? badEntriesOf(draft.scene, owner) : Strings();
    if (std::erase_if(entries, [&](const std::string& entry) { return isEntryOf(entry, field); }) == 0)
        return;
    withKind(owner.kind, [&]<class Item>() {
        draft.change<Item>(owner, [&](Item& changed) {
            auto& custom = changed.extras.custom;
            const auto property = std::ranges::find(custom, kBadValuesProperty, &CustomProperty::name);
            entries.empty() ? void(custom.erase(property)) : void(property->value = joined(entries, ", "));
        });
    });
}

} // namespace topple
