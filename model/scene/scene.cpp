#include "model/scene/scene.h"

#include "model/core/text.h"

#include <ranges>

namespace topple {

bool Scene::contains(ItemRef ref) const {
    bool found = false;
    withKind(ref.kind, [&]<class Item>() { found = find<Item>(ref) != nullptr; });
    return found;
}

std::string Scene::nameOf(ItemRef ref) const {
    std::string name;
    withKind<Kinds::After<Shape>>(ref.kind, [&]<class Item>() {
        if (const Item* item = find<Item>(ref))
            name = item->name;
    });
    return name;
}

BodyId Scene::carrierOf(ItemRef ref) const {
    BodyId carrier = kWorld;
    withKind<OtherKinds>(ref.kind, [&]<class Item>() { carrier = topple::carrierOf(*find<Item>(ref)); });
    return carrier;
}

bool Scene::hasFlag(ItemRef ref, bool EditorMetadata::* flag) const {
    const BodyId carrier = carrierOf(ref);
    return metadata.of(ref).*flag || (carrier != kWorld && metadata.of(carrier).*flag);
}

std::pair<BodyId, BodyId> Scene::bodiesOf(const Joint& joint) const {
    if (joint.type != JointType::Gear)
        return {joint.bodyA, joint.bodyB};
    const auto driven = [this](JointId id) {
        const Joint* geared = joints.find(id);
        return geared ? geared->bodyB : kWorld;
    };
    return {driven(joint.joint1), driven(joint.joint2)};
}

Motion Scene::startOf(BodyId id) const {
    const Body* body = bodies.find(id);
    return body ? body->start : Motion{};
}

std::string describe(ItemRef ref, const Scene& scene) {
    std::string text = "the world";
    withKind<Kinds>(ref.kind == ItemKind::Shape ? ItemKind::Body : ref.kind,
                    [&]<class Item>() { text = describe(*scene.find<Item>(ref)); });
    return text;
}

std::string describe(std::span<const BodyId> bodies, const Scene& scene) {
    constexpr std::size_t kNamed = 3;
    Strings names;
    for (const BodyId id : bodies.first(std::min(kNamed, bodies.size())))
        names.push_back(describe(*scene.bodies.find(id)));
    const std::string list = joined(names, ", ");
    return bodies.size() > kNamed ? fmt::format("{} and {} more", list, bodies.size() - kNamed) : list;
}

bool Patch::affectsRun() const {
    bool any = world || isReadByRun;
    Kinds::forEach([&]<class Item>() { any |= Traits<Item>::info.affectsRun && !ofKind<Item>(*this).empty(); });
    return any;
}

bool Patch::empty() const {
    bool any = world || layers || view || !metadata.empty();
    Kinds::forEach([&]<class Item>() { any |= !ofKind<Item>(*this).empty(); });
    return !any;
}

bool Patch::removes() const {
    bool any = false;
    // Removals come first.
    Kinds::forEach([&]<class Item>() { any |= !ofKind<Item>(*this).empty() && !ofKind<Item>(*this).front().after; });
    return any;
}

Patch patchBetween(const Scene& before, const Scene& after) {
    Patch patch{before.world != after.world, before.layers != after.layers, before.view != after.view};
    patch.metadata = after.metadata.changesSince(before.metadata);
    Kinds::forEach([&]<class Item>() { ofKind<Item>(patch) = ofKind<Item>(after).changesSince(ofKind<Item>(before)); });
    const auto isOfGate = [](const Change<Gauge>& change) {
        return (change.after ? change.after : change.before)->type == GaugeType::Gate;
    };
    patch.isReadByRun =
        std::ranges::any_of(ofKind<Gauge>(patch), isOfGate) ||
        (!ofKind<Label>(patch).empty() && scriptsMention(after, "label")) ||
        (!ofKind<Image>(patch).empty() && scriptsMention(after, "image")) ||
        (!patch.metadata.empty() && (scriptsMention(after, "hidden") || scriptsMention(after, "spawnPrefab")));
    return patch;
}

bool scriptsMention(const Scene& scene, std::string_view word) {
    const auto isLetterAt = [](std::string_view text, std::size_t at) {
        return at < text.size() && lowerCase(text[at]) >= 'a' && lowerCase(text[at]) <= 'z';
    };
    for (const Script& script : ofKind<Script>(scene)) {
        const std::string_view source = script.enabled ? std::string_view(script.source) : std::string_view();
        for (std::size_t at = source.find(word); at != source.npos; at = source.find(word, at + 1)) {
            if (!isLetterAt(source, at - 1) && !isLetterAt(source, at + word.size()))
                return true;
        }
    }
    return false;
}

std::vector<Picture> picturesOf(const Scene& scene) {
    std::map<std::string, Picture> byKey;
    for (const Image& image : ofKind<Image>(scene)) {
        if (!image.picture.isMissing())
            byKey.try_emplace(image.picture.key, image.picture);
    }
    const auto pictures = std::views::values(byKey);
    return {pictures.begin(), pictures.end()};
}

ImagesByBody imagesByBody(const Scene& scene) {
    ImagesByBody images;
    for (const Image& image : ofKind<Image>(scene))
        images[image.body].push_back(&image);
    return images;
}

} // namespace topple
