#include "io/formats/topple/item_reader.h"

#include "model/core/text.h"
#include "model/core/typos.h"

#include <map>
#include <unordered_set>

namespace topple {
namespace {

/// Working out a place takes a walk through the file, so only so many are named.
constexpr std::size_t kMaxNamedPlaces = 100;

std::int64_t readChoice(const Json& json, const PropertyInfo& property) {
    if (const auto exact = std::ranges::find(property.choices, json.text()); exact != property.choices.end())
        return exact - property.choices.begin();
    const auto found = std::ranges::find(property.choices, lowerCase(trimmed(json.toString())),
                                         [](std::string_view choice) { return lowerCase(choice); });
    if (found == property.choices.end())
        json.fail(fmt::format("must be one of {}, not \"{}\"", fmt::join(property.choices, ", "),
                              firstCharacters(json.toString(), 40)));
    return found - property.choices.begin();
}

Color readColour(const Json& json) {
    const auto color = Color::parse(json.toString());
    if (!color)
        json.fail("must be a colour such as \"#3b82f6\"");
    return *color;
}

std::string readLines(const Json& list) {
    Strings lines;
    for (const Json& line : list)
        lines.push_back(line.toString());
    return joined(lines, "\n");
}

Value readValue(const Json& json, const PropertyInfo& property) {
    switch (property.kind) {
    case ValueKind::Flag: return json.toBool();
    case ValueKind::Number: return json.toFloat();
    case ValueKind::Vector: return readVector(json);
    case ValueKind::Text:
    case ValueKind::Key: return property.isCode && json.isArray() ? readLines(json) : json.toString();
    case ValueKind::Colour: return readColour(json);
    case ValueKind::Choice: return readChoice(json, property);
    case ValueKind::Outline: {
        Points points;
        for (const Json& point : json.expectArray())
            points.push_back(readVector(point));
        return points;
    }
    case ValueKind::Bits: { // JavaScript's bit operators give negative numbers.
        const std::int64_t bits = json.toInteger();
        return bits < 0 && bits >= INT32_MIN ? std::int64_t(std::uint32_t(bits)) : bits;
    }
    case ValueKind::Integer:
    case ValueKind::Reference: break;
    }
    return json.toInteger();
}

std::optional<CustomValue> readCustomValue(const Json& json) {
    if (json.type() == Json::Type::Bool)
        return json.toBool();
    if (json.isInteger())
        return json.toInteger();
    if (json.isNumber() && !json.isLongInteger())
        return json.toDouble();
    if (json.isString())
        return json.toString();
    if (json.size() != 1)
        return std::nullopt;
    if (const Json pair = json["vec2"];
        pair.isArray() && pair.size() == 2 && std::ranges::all_of(pair.elements(), &Json::isNumber)) {
        const Vec2 vector = readVector(pair);
        return std::isfinite(vector.x) && std::isfinite(vector.y) ? std::optional<CustomValue>(vector) : std::nullopt;
    }
    return json["color"].isString() ? Color::parse(json["color"].toString()) : std::nullopt;
}

std::string suggestionOf(std::string_view key) {
    return fmt::format("is kept but has no effect; did you mean \"{}\"?", key);
}

/// Topple's key for what another engine, or British spelling, calls so.
std::string_view usualKeyFor(std::string_view key, bool inShape) {
    static const std::map<std::string_view, std::string_view> usual{{"velocity", "linearVelocity"},
                                                                    {"x", "position"},
                                                                    {"y", "position"},
                                                                    {"rotation", "angle"},
                                                                    {"isStatic", "type"},
                                                                    {"label", "name"},
                                                                    {"isSensor", "sensor"},
                                                                    {"vertices", "points"},
                                                                    {"frequencyHz", "frequency"},
                                                                    {"localAnchorA", "anchorA"},
                                                                    {"localAnchorB", "anchorB"},
                                                                    {"localAxisA", "axis"},
                                                                    {"lowerAngle", "lowerLimit"},
                                                                    {"upperAngle", "upperLimit"},
                                                                    {"categoryBits", "category"},
                                                                    {"maskBits", "mask"},
                                                                    {"groupIndex", "group"}};
    if (inShape && (key == "position" || key == "x" || key == "y" || key == "offset"))
        return "center";
    const auto found = usual.find(key);
    return found == usual.end() ? std::string_view() : found->second;
}

template <class Item>
std::string doubtAbout(std::string_view key) {
    if (std::ranges::any_of(propertiesOf<Item>(),
                            [&](const Property<Item>& each) { return each.key == key && each.group.empty(); }))
        return "has no effect on this type";
    for (const Property<Item>& property : propertiesOf<Item>()) {
        if (property.key == key)
            return fmt::format("has no effect here; it belongs in \"{}\"", property.group);
        if (differByATypo(key, property.keyInFile()) && property.key != property.keyInFile())
            return key == property.keyInFile() ? std::string() : suggestionOf(property.keyInFile());
        if (differByATypo(key, property.key) || usualKeyFor(key, std::is_same_v<Item, Shape>) == property.key)
            return suggestionOf(property.key);
    }
    const bool misplaced = HasShapes<Item> && (key == "filter" || findProperty(Shape(), key));
    return misplaced ? "has no effect here; it belongs in a shape" : std::string();
}

} // namespace

std::uint32_t readId(const Json& json) {
    const std::int64_t id = json.toInteger();
    if (id < 0 || id > kMaxId)
        json.fail(fmt::format("an id must be from 0 to 16,777,215, not {}", id));
    return std::uint32_t(id);
}

Vec2 readVector(const Json& json) {
    if (json.isObject() && json.size() == 2)
        return {json["x"].toFloat(), json["y"].toFloat()};
    if (!json.isArray() || json.size() != 2)
        json.fail("must be a pair of numbers, such as [1.5, 0]");
    return {(*json.begin()).toFloat(), (*++json.begin()).toFloat()};
}

Value ItemReader::readChecked(const Json& json, const PropertyInfo& property) const {
    Value value = readValue(json, property);
    if (const std::string cause = property.refusal(value); !cause.empty())
        json.fail(cause);
    return version_ == 1 && value == property.emptyInVersion1 ? Value() : value;
}

void ItemReader::readCustom(const Json& json, Extras& extras) {
    for (const Json& member : json) {
        const std::string key(member.key());
        if (auto value = readCustomValue(member))
            extras.custom.push_back({key, std::move(*value)});
        else
            extras.unknown.push_back({"custom", key, member.serialized()});
    }
}

void ItemReader::keepUnknown(const Json& member, std::string_view group, ItemKind kind, Extras& extras) {
    extras.unknown.push_back({std::string(group), std::string(member.key()), member.serialized()});
    withKind(kind, [&]<class Item>() {
        if (const std::string doubt = doubtAbout<Item>(member.key()); !doubt.empty() && !member.key().ends_with('_'))
            warn(member, doubt);
    });
}

void ItemReader::keepUnknown(const ObjectReader& object, std::string_view group, std::vector<UnknownKey>& kept) {
    const std::span<const FileKey> keys = object.keys();
    for (const Json& member : object.json()) {
        if (const auto known = std::ranges::find(keys, member.key(), &FileKey::name); known != keys.end()) {
            if (known->since > version_)
                kept.push_back(renamed(object.json(), member, group, known->since));
            continue;
        }
        kept.push_back({std::string(group), std::string(member.key()), member.serialized()});
        const auto meant = std::ranges::find_if(
            keys, [&](const FileKey& key) { return key.since <= version_ && differByATypo(member.key(), key.name); });
        // A key that ends in _ was renamed by an upgrade, and is no slip.
        if (meant != keys.end() && !member.key().ends_with('_'))
            warn(member, suggestionOf(meant->name));
        else if (group.empty() && findProperty(World(), member.key()))
            warn(member, "has no effect here; it belongs in \"world\"");
    }
}

void ItemReader::dropUnknown(const ObjectReader& object) {
    for (const Json& member : object.json()) {
        if (std::ranges::none_of(object.keys(),
                                 [&](const FileKey& key) { return key.name == member.key() && key.since <= version_; }))
            warn(member, "means nothing here, and is left out");
    }
}

UnknownKey ItemReader::renamed(const Json& object, const Json& member, std::string_view group, int since) {
    std::string name(member.key());
    while (object[name].exists())
        name += '_';
    warn(member, fmt::format("has no effect, and is kept with _ added to its name; it needs \"version\": {}", since));
    return {std::string(group), name, member.serialized()};
}

bool ItemReader::isMetadataKey(std::string_view key) {
    return std::ranges::any_of(propertiesOf<EditorMetadata>(), [&](const PropertyInfo& property) {
        return (property.group.empty() ? property.key : property.group) == key;
    });
}

EditorMetadata ItemReader::readMetadata(const Json& json) {
    EditorMetadata itemMetadata;
    if (version_ < kMetadataVersion || !json.isObject())
        return itemMetadata;
    for (const Property<EditorMetadata>& property : propertiesOf<EditorMetadata>()) {
        attempt([&] {
            const Json holder = property.group.empty() ? json : json[property.group];
            if (holder.hasValue() && holder.expectObject()[property.keyInFile()].hasValue())
                property.set(itemMetadata, readChecked(holder[property.keyInFile()], property));
        });
    }
    return itemMetadata;
}

std::vector<std::uint32_t> ItemReader::readIds(std::span<const Json> list) {
    std::unordered_set<std::uint32_t> taken;
    std::vector<std::optional<std::uint32_t>> given;
    for (const Json& item : list) {
        given.emplace_back();
        attempt([&] {
            if (!item["id"].hasValue())
                return;
            const std::uint32_t id = readId(item["id"]);
            if (!taken.insert(id).second)
                item["id"].fail(fmt::format("the id {} is used twice", id));
            given.back() = id;
        });
    }
    std::vector<std::uint32_t> ids;
    std::uint32_t next = 0;
    for (const auto& id : given) {
        next = std::max(next, std::uint32_t(ids.size()) + 1);
        while (!id && !taken.insert(next).second)
            ++next;
        ids.push_back(id.value_or(next));
    }
    return ids;
}

void ItemReader::noteWithin(const Json& json, const Problems& problems) {
    for (const Problem& problem : problems)
        note({{json.path() + '.' + problem.place, problem.cause}});
}

void ItemReader::note(const Problems& problems) {
    if (problems_.size() < kMaxNamedPlaces) {
        problems_.insert(problems_.end(), problems.begin(), problems.end());
        return;
    }
    Problems all = problems_;
    all.push_back({{}, "there are more problems than these"});
    throw FileError(all);
}

void ItemReader::warn(const Json& json, const std::string& cause) {
    ++warningCount_;
    report_.add(warningCount_ <= kMaxNamedPlaces ? json.path()
                                                 : fmt::format("{} ({})", json.key().substr(0, 60), warningCount_),
                cause);
}

void ItemReader::finish() const {
    if (!problems_.empty())
        throw FileError(problems_);
}

} // namespace topple
