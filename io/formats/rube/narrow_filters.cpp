#include "io/formats/rube/narrow_filters.h"

#include "model/core/text.h"

#include <bit>
#include <set>

namespace topple::rube {
namespace {

constexpr int kNarrowLayerCount = 16;

} // namespace

NarrowFilters::NarrowFilters(const Scene& scene, Report& report) {
    std::uint32_t usedLayers = 0;
    std::set<std::int32_t> groups;
    for (const Body& body : scene.bodies) {
        for (const Shape& shape : body.shapes) {
            usedLayers |= shape.category;
            groups.insert(shape.group);
        }
    }
    moveLayers(usedLayers, report);

    std::int32_t lastNegative = 0;
    std::int32_t lastPositive = 0;
    for (const std::int32_t wide : groups) {
        if (std::in_range<std::int16_t>(wide))
            continue;
        std::int32_t& last = wide < 0 ? lastNegative : lastPositive;
        do {
            last += wide < 0 ? -1 : 1;
        } while (groups.contains(last));
        const bool fits = std::in_range<std::int16_t>(last);
        movedGroups_[wide] = fits ? last : 0;
        report.add(fmt::format("group {}", wide),
                   fits ? "renumbered to fit in 16 bits" : "dropped, as there are more groups than 16 bits hold");
    }
}

void NarrowFilters::moveLayers(std::uint32_t used, Report& report) {
    for (int layer = kNarrowLayerCount; layer < kLayerCount; ++layer) {
        if (((used >> layer) & 1U) == 0)
            continue;
        const std::string place = fmt::format("layer {}", layer + 1);
        if (const int free = std::countr_one(used); free < kNarrowLayerCount) {
            movedLayers_[layer] = free;
            used |= 1U << free;
            report.add(place, "moved to an unused layer among the first 16");
        } else {
            report.add(place, "dropped, as Box2D has 16 layers; other shapes may collide now");
        }
    }
}

std::uint32_t NarrowFilters::bits(std::uint32_t wide) const {
    std::uint32_t narrow = wide & 0xFFFFU;
    for (const auto& [from, to] : movedLayers_)
        narrow = (narrow & ~(1U << to)) | (((wide >> from) & 1U) << to);
    return narrow;
}

std::int32_t NarrowFilters::group(std::int32_t wide) const {
    const auto moved = movedGroups_.find(wide);
    return moved == movedGroups_.end() ? wide : moved->second;
}

Strings NarrowFilters::layerNames(Strings names) const {
    while (names.size() < kLayerCount)
        names.push_back(fmt::format("bitplane{}", names.size() + 1));
    for (const auto& [from, to] : movedLayers_)
        std::swap(names[from], names[to]);
    return names;
}

} // namespace topple::rube
