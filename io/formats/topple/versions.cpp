#include "io/formats/topple/versions.h"

#include "io/formats/topple/moment_parts.h"

namespace topple {

namespace {

template <class Item>
int fileVersionOfItem(const Item& item) {
    int version = Traits<Item>::info.fileVersion;
    for (const Property<Item>& property : propertiesOf<Item>()) {
        if (property.fileVersion > version && property.appliesTo(item) && property.get(item) != property.defaultValue())
            version = property.fileVersion;
    }
    if constexpr (std::is_same_v<Item, Body>) {
        for (const Shape& shape : item.shapes)
            version = std::max(version, fileVersionOfItem(shape));
    }
    return version;
}

} // namespace

int fileVersionOf(const SceneFile& file) {
    const Scene& scene = file.design;
    const auto needsVersion2 = [](const Snapshot& snapshot) { return hasVersion2Parts(*snapshot.moment); };
    if ((file.moment && hasVersion2Parts(*file.moment)) || std::ranges::any_of(file.snapshots, needsVersion2))
        return 2;
    const View& view = scene.view;
    if (view != View{view.title, view.description, view.area, view.follow, view.plots} ||
        std::ranges::any_of(view.plots,
                            [](const Plot& plot) { return plot.against || plot.key == "velocity.angle"; }) ||
        !scene.filings.filed().empty())
        return 2;
    int version = fileVersionOfItem(scene.world);
    Kinds::forEach([&]<class Item>() {
        for (const Item& item : ofKind<Item>(scene))
            version = std::max(version, fileVersionOfItem(item));
    });
    return version;
}

bool isKeyOfVersion2(std::optional<ItemKind> kind, std::string_view key) {
    if (!kind)
        return key == "pictures";
    const auto isFiling = [&](const PropertyInfo& property) {
        return (property.group.empty() ? property.key : property.group) == key;
    };
    return (kind == ItemKind::Body && key == "images") || (kind == kKindOf<Image> && key == "picture") ||
           (kind >= ItemKind::Body && std::ranges::any_of(propertiesOf<Filing>(), isFiling));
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
