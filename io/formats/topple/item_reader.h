#pragma once

#include "io/formats/base/report.h"
#include "io/formats/json/json.h"
#include "model/scene/scene.h"

#include <span>

namespace topple {

/// A key of the scene file, and the first version that has it.
struct FileKey {
    std::string_view name;
    int since = 1;
};

/// One object of a scene file. It remembers which keys its reader asks for, so that the others are known to be unknown.
class ObjectReader {
public:
    ObjectReader(const Json& object, int version) : object_(object.expectObject()), version_(version) {}

    /// In a file that is older than the key, the member counts as missing.
    Json take(std::string_view key, int since = 1) {
        keys_.push_back({key, since});
        return since <= version_ ? object_[key] : object_.missing(key);
    }
    const Json& json() const { return object_; }
    std::span<const FileKey> keys() const { return keys_; }

private:
    Json object_;
    int version_;
    std::vector<FileKey> keys_;
};

std::uint32_t readId(const Json& json);
Vec2 readVector(const Json& json);

/// Reads objects by the property table. It gathers problems, so that one pass names them all.
class ItemReader {
public:
    ItemReader(int version, Report& report) : version_(version), report_(report) {}

    int version() const { return version_; }

    /// Other keys go to the item's extras, but for those that the caller reads itself. False if there was a problem.
    template <class Item>
    bool read(const Json& json, Item& item, std::initializer_list<FileKey> callersKeys = {});

    /// Reads the properties of something without extras, such as the view.
    template <class Item>
    void read(ObjectReader& object, Item& item) {
        for (const Property<Item>& property : propertiesOf<Item>()) {
            if (const Json json = object.take(property.key, property.fileVersion); json.hasValue())
                property.set(item, readChecked(json, property));
        }
    }
    /// Keeps the members that were not taken, as keys of that group.
    void keepUnknown(const ObjectReader& object, std::string_view group, std::vector<UnknownKey>& kept);
    /// Warns that they are left out.
    void dropUnknown(const ObjectReader& object);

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

    /// Notes problems whose places are paths within this value.
    void noteWithin(const Json& json, const Problems& problems);
    void warn(const Json& json, const std::string& cause);
    /// Reads the editor's metadata from the item's keys, which read() passes over.
    EditorMetadata readMetadata(const Json& json);
    bool isSound() const { return problems_.empty(); }
    /// Throws the problems found so far, if any.
    void finish() const;

    /// An item without an id gets its place in the list, counted from 1, or else the next free number.
    std::vector<std::uint32_t> readIds(std::span<const Json> list);

private:
    static constexpr int kMetadataVersion = 2;

    static bool isMetadataKey(std::string_view key);
    template <class Item>
    void readMembers(const Json& json, Item& item, std::string_view group, std::initializer_list<FileKey> callersKeys);
    Value readChecked(const Json& json, const PropertyInfo& property) const;
    static void readCustom(const Json& json, Extras& extras);
    void keepUnknown(const Json& member, std::string_view group, ItemKind kind, Extras& extras);
    /// Renames a key that only a later version has. Under its own name it would gain that meaning when it is saved.
    UnknownKey renamed(const Json& object, const Json& member, std::string_view group, int since);
    void note(const Problems& problems);

    int version_;
    Report& report_;
    Problems problems_;
    std::size_t warningCount_ = 0;
};

/// For an item that is given without a type, this names a type that has all the keys it needs.
template <class Item>
std::string hintAtType(const Json& json, Item item) {
    const Property<Item>* type = json["type"].hasValue() ? nullptr : findProperty(item, "type");
    for (std::size_t index = 0; type && index < type->choices.size(); ++index) {
        type->set(item, std::int64_t(index));
        if (std::ranges::none_of(propertiesOf<Item>(), [&](const Property<Item>& each) {
                return each.required && each.appliesTo(item) && !json[each.key].hasValue();
            }))
            return fmt::format(R"(; or did you mean "type": "{}"?)", type->choices[index]);
    }
    return {};
}

template <class Item>
bool ItemReader::read(const Json& json, Item& item, std::initializer_list<FileKey> callersKeys) {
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
            note({{json[property.key].path(), "is missing" + hintAtType(json, item)}});
    }
    return problems_.size() == known;
}

/// The first version in which the key holds an object with some of the item's properties. 0 if none does.
template <class Item>
int versionOfNestedKey(std::string_view key) {
    for (const Property<Item>& property : propertiesOf<Item>()) {
        if (!key.empty() && property.group == key)
            return property.fileVersion;
    }
    return key == "custom" ? 1 : 0;
}

template <class Item>
void ItemReader::readMembers(const Json& json, Item& item, std::string_view group,
                             std::initializer_list<FileKey> callersKeys) {
    for (const Json& member : json) {
        const std::string_view key = member.key();
        const Property<Item>* property = findProperty(item, key);
        if (!property && !group.empty())
            property = findProperty(item, std::string(group) + '.' + std::string(key));
        if (property && property->group != group)
            property = nullptr;
        if (property && property->fileVersion <= version_) {
            if (member.hasValue())
                attempt([&] { property->set(item, readChecked(member, *property)); });
            continue;
        }
        const auto callers = std::ranges::find(callersKeys, key, &FileKey::name);
        if constexpr (requires { item.extras; }) {
            const int nestedSince = group.empty() ? versionOfNestedKey<Item>(key) : 0;
            const int since = property                                             ? property->fileVersion
                              : callers != callersKeys.end()                       ? callers->since
                              : HasId<Item> && group.empty() && isMetadataKey(key) ? kMetadataVersion
                                                                                   : nestedSince;
            if (since == 0)
                keepUnknown(member, group, kKindOf<Item>, item.extras);
            else if (since > version_)
                item.extras.unknown.push_back(renamed(json, member, group, since));
            else if (nestedSince > 0 && member.hasValue() && attempt([&] { member.expectObject(); }))
                key == "custom" ? readCustom(member, item.extras) : readMembers(member, item, key, {});
        } else if (callers == callersKeys.end()) {
            warn(member, "is no part of a body's motion, and is left out");
        }
    }
}

} // namespace topple
