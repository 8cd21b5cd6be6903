#pragma once

#include "io/formats/base/format.h"
#include "io/formats/topple/versions.h"
#include "model/scene/scene.h"

namespace topple {

std::uint32_t readId(const Json& json);
Vec2 readVector(const Json& json);

/// The same but for letter case, or for one letter that is wrong, missing, spare or swapped with its neighbour.
bool looksLike(std::string_view typed, std::string_view key);
/// The warning for an unknown key that was probably meant to be this one.
QString suggestionOf(std::string_view key);

/// Reads objects by the property table. It gathers problems, so that one pass names them all.
class ItemReader {
public:
    ItemReader(int version, Report& report) : version_(version), report_(report) {}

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
    /// From the keys of an item that read() passes over.
    EditorMetadata readMetadata(const Json& json);
    bool isSound() const { return problems_.empty(); }
    /// Throws the problems found so far, if any.
    void finish() const;

    /// An item without an id gets its place in the list, counted from 1, or else the next free number.
    std::vector<std::uint32_t> readIds(std::span<const Json> list);

private:
    template <class Item>
    void readMembers(const Json& json, Item& item, std::string_view group,
                     std::initializer_list<std::string_view> callersKeys);
    Value readChecked(const Json& json, const PropertyInfo& property) const;
    static void readCustom(const Json& json, Extras& extras);
    void keepUnknown(const Json& member, std::string_view group, ItemKind kind, Extras& extras);
    void note(const Problems& problems);

    int version_;
    Report& report_;
    Problems problems_;
    std::size_t warningCount_ = 0;
};

template <class Item>
bool ItemReader::read(const Json& json, Item& item, std::initializer_list<std::string_view> callersKeys) {
    const std::size_t known = problems_.size();
    // The type decides which other keys there are.
    const bool typed = attempt([&] {
        json.expectObject();
        if (const Property<Item>* type = findProperty(item, "type");
            type && (type->required || json["type"].hasValue()))
            type->set(item, readChecked(json["type"], *type));
    });
    if (!typed)
        return false;
    readMembers(json, item, {}, callersKeys);
    if constexpr (requires { item.extras; }) // The order of the groups in a file means nothing.
        std::ranges::stable_sort(item.extras.unknown, {}, &UnknownKey::group);
    for (const Property<Item>& property : propertiesOf<Item>()) {
        if (property.required && property.appliesTo(item) && !json[property.key].hasValue())
            note({{json[property.key].path(), QObject::tr("is missing")}});
    }
    return problems_.size() == known;
}

template <class Item>
void ItemReader::readMembers(const Json& json, Item& item, std::string_view group,
                             std::initializer_list<std::string_view> callersKeys) {
    for (const Json& member : json) {
        const std::string_view key = member.key();
        const Property<Item>* property = findProperty(item, key);
        if (!property && !group.empty())
            property = findProperty(item, std::string(group) + '.' + std::string(key));
        const auto isGroup = [&](const PropertyInfo& each) {
            return each.group == key && each.fileVersion <= version_;
        };
        if (property && property->group == group && property->fileVersion <= version_) {
            if (member.hasValue())
                attempt([&] { property->set(item, readChecked(member, *property)); });
        } else if (std::ranges::count(callersKeys, key) > 0 ||
                   (HasId<Item> && version_ > 1 && group.empty() && isKeyOfVersion2(kKindOf<Item>, key))) {
            continue;
        } else if constexpr (std::is_same_v<Item, Motion>) {
            warn(member, QObject::tr("is no part of a body's motion, and is left out"));
        } else if (group.empty() &&
                   (key == "custom" || (!key.empty() && std::ranges::any_of(propertiesOf<Item>(), isGroup)))) {
            if (!member.hasValue() || !attempt([&] { member.expectObject(); }))
                continue;
            key == "custom" ? readCustom(member, item.extras) : readMembers(member, item, key, {});
        } else {
            keepUnknown(member, group, kKindOf<Item>, item.extras);
        }
    }
}

} // namespace topple
