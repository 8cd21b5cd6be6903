#pragma once

#include "io/formats/base/format.h"

#include <map>

#include <QStringList>

namespace topple::rube {

/// Fits a scene's 32-bit filters into Box2D's 16 bits. Layers and groups that lie beyond move to unused ones, so that
/// the same shapes collide.
class NarrowFilters {
public:
    NarrowFilters(const Scene& scene, Report& report);

    std::uint32_t bits(std::uint32_t wide) const;
    std::int32_t group(std::int32_t wide) const;
    /// Returns all 32 names, as the editor lists them.
    Strings layerNames(Strings names) const;

private:
    void moveLayers(std::uint32_t used, Report& report);

    std::map<int, int> movedLayers_;
    std::map<std::int32_t, std::int32_t> movedGroups_;
};

} // namespace topple::rube
