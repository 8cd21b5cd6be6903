#pragma once

#include "model/core/text.h"
#include "model/geometry/outline.h"
#include "model/scene/scene.h"

// What the engine cannot take. Nothing reaches it that has not passed here.

namespace topple {

inline constexpr std::size_t kMaxChainPoints = 100'000;

template <class Item>
Problems rangeProblems(const Item& item) {
    Problems problems;
    for (const Property<Item>& property : propertiesOf<Item>()) {
        if (!property.appliesTo(item))
            continue;
        if (const std::string cause = property.refusal(property.get(item)); !cause.empty())
            problems.push_back({property.name(), cause});
    }
    return problems;
}

// These name places by their path within the item.
Problems problemsOf(const World& world);
Problems problemsOf(const Motion& motion);
Problems problemsOf(const Shape& shape);
Problems problemsOf(const Body& body);

/// Values out of range, references to nothing, and what its kind adds.
template <HasId Item>
Problems problemsOf(const Item& item, const Scene& scene) {
    Problems problems = rangeProblems(item);
    forEachReference(item, [&](const PropertyInfo& property, ItemRef target) {
        if (!scene.contains(target))
            problems.push_back(
                {property.name(), fmt::format("there is no {} {}", infoOf(target.kind).singular(), target.id)});
    });
    std::ranges::move(Traits<Item>::problems(item, scene), std::back_inserter(problems));
    return problems;
}

/// The problems of a scene that was sound before the patch led to it. Places begin with the item.
Problems problemsOf(const Scene& scene, const Patch& patch);
Problems problemsOf(const Scene& scene);

} // namespace topple
