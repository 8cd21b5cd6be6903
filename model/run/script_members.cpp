#include "model/run/script_members.h"

#include "model/fields/field.h"

#include <array>

namespace topple {
namespace {

constexpr std::array<std::pair<std::string_view, MotionPart>, 11> kMotionParts{
    {{"x", &PartialMotion::x},
     {"y", &PartialMotion::y},
     {"vx", &PartialMotion::velocityX},
     {"vy", &PartialMotion::velocityY},
     {"angle", &PartialMotion::angle},
     {"spin", &PartialMotion::angularVelocity},
     {"position.x", &PartialMotion::x},
     {"position.y", &PartialMotion::y},
     {"linearVelocity.x", &PartialMotion::velocityX},
     {"linearVelocity.y", &PartialMotion::velocityY},
     {"angularVelocity", &PartialMotion::angularVelocity}}};

} // namespace

MotionPart motionPartNamed(std::string_view key) {
    const auto found = std::ranges::find(kMotionParts, key, &std::pair<std::string_view, MotionPart>::first);
    return found == kMotionParts.end() ? nullptr : found->second;
}

const std::set<QString>& builtInMembersOf(ItemKind kind) {
    static const auto byKind = [] {
        std::array<std::set<QString>, ItemTypes::kCount> all;
        for (std::size_t index = 0; index < all.size(); ++index) {
            all[index] = {"id", "exists"};
            for (const Field& field : fieldsOf(ItemKind(index)))
                all[index].insert(field.key);
        }
        std::set<QString>& ofBody = all[std::size_t(ItemKind::Body)];
        ofBody.merge(std::set(all[std::size_t(ItemKind::Shape)]));
        ofBody.insert("template");
        for (const auto& [key, part] : kMotionParts)
            ofBody.insert(QString::fromLatin1(key));
        return all;
    }();
    return byKind[std::size_t(kind)];
}

std::set<QString> customNamesOf(const Scene& scene) {
    std::set<QString> names;
    const auto add = [&names](const auto& item) {
        for (const CustomProperty& property : item.extras.custom)
            names.insert(property.name);
    };
    add(scene.world);
    Kinds::forEach([&]<class Item>() { std::ranges::for_each(ofKind<Item>(scene), add); });
    for (const Body& body : scene.bodies)
        std::ranges::for_each(body.shapes, add);
    return names;
}

} // namespace topple
