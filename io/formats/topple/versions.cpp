#include "io/formats/topple/versions.h"

#include <set>

namespace topple {

namespace {

template <class Item>
int fileVersionOfItem(const Item& item) {
    int version = Traits<Item>::info.fileVersion;
    for (const Property<Item>& property : propertiesOf<Item>()) {
        if (property.fileVersion > version && property.appliesTo(item) && property.get(item) != property.defaultValue())
            version = property.fileVersion;
    }
    return version;
}

} // namespace

int fileVersionOf(const Scene& scene) {
    int version = fileVersionOfItem(scene.world);
    Kinds::forEach([&]<class Item>() {
        for (const Item& item : ofKind<Item>(scene))
            version = std::max(version, fileVersionOfItem(item));
    });
    return version;
}

bool isReservedKey(std::optional<ItemKind> kind, std::string_view key) {
    using enum ItemKind;
    static const std::set<std::pair<std::optional<ItemKind>, std::string_view>> reserved{
        {{}, "forces"}, {{}, "emitters"}, {{}, "scripts"},         {World, "bounds"},
        {Body, "path"}, {Body, "images"}, {Shape, "surfaceSpeed"}, {Shape, "oneWay"}};
    return reserved.contains({kind, key});
}

bool isListKey(std::string_view key, int version) {
    bool found = false;
    Kinds::forEach(
        [&]<class Item>() { found |= key == Traits<Item>::info.many && Traits<Item>::info.fileVersion <= version; });
    return found;
}

} // namespace topple
