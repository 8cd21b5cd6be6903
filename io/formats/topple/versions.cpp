#include "io/formats/topple/versions.h"

#include <set>

namespace topple {

int fileVersionOf(const Scene& scene) {
    int version = 1;
    Kinds::forEach([&]<class Item>() {
        if (!ofKind<Item>(scene).empty())
            version = std::max(version, Traits<Item>::info.fileVersion);
    });
    return version;
}

bool isReservedKey(std::optional<ItemKind> kind, std::string_view key) {
    using enum ItemKind;
    static const std::set<std::pair<std::optional<ItemKind>, std::string_view>> reserved{
        {{}, "forces"},    {{}, "emitters"},     {{}, "scripts"},   {World, "accuracy"},
        {World, "bounds"}, {Body, "path"},       {Body, "images"},  {Shape, "surfaceSpeed"},
        {Shape, "oneWay"}, {Joint, "stiffness"}, {Joint, "damping"}};
    return reserved.contains({kind, key});
}

bool isListKey(std::string_view key, int version) {
    bool found = false;
    Kinds::forEach(
        [&]<class Item>() { found |= key == Traits<Item>::info.many && Traits<Item>::info.fileVersion <= version; });
    return found;
}

} // namespace topple
