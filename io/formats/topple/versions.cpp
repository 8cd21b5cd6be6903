#include "io/formats/topple/versions.h"

namespace topple {

bool isKeyOfVersion2(std::optional<ItemKind> kind, std::string_view key) {
    if (!kind)
        return key == "pictures";
    const auto isMetadata = [&](const PropertyInfo& property) {
        return (property.group.empty() ? property.key : property.group) == key;
    };
    return (kind == ItemKind::Body && key == "images") || (kind == kKindOf<Image> && key == "picture") ||
           (kind >= ItemKind::Body && std::ranges::any_of(propertiesOf<EditorMetadata>(), isMetadata));
}

std::vector<std::string_view> viewKeysOfVersion2() {
    std::vector<std::string_view> keys{"showsTension", "slides"};
    for (const auto& [key, scale] : kViewScales)
        keys.push_back(key);
    return keys;
}

bool isListKey(std::string_view key, int version) {
    bool found = false;
    Kinds::forEach(
        [&]<class Item>() { found |= key == Traits<Item>::info.many && Traits<Item>::info.fileVersion <= version; });
    return found;
}

} // namespace topple
