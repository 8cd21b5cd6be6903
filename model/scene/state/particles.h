#pragma once

#include "model/geometry/vec2.h"
#include "model/scene/items/liquid.h"

#include <functional>
#include <vector>

namespace topple {

inline constexpr std::size_t kMaxParticles = 50'000;

/// The particles of all liquids, as one array for each quantity.
struct Particles {
    float size = 0; ///< Each particle stands for a square of liquid with this side.
    std::vector<float> x;
    std::vector<float> y;
    std::vector<float> vx;
    std::vector<float> vy;
    std::vector<float> compression; ///< The recent mean of the share by which it is compressed.
    std::vector<LiquidId> liquid;

    bool operator==(const Particles&) const = default;

    std::size_t count() const { return liquid.size(); }
    Vec2 position(std::size_t index) const { return {x[index], y[index]}; }
    Vec2 velocity(std::size_t index) const { return {vx[index], vy[index]}; }

    /// The distance between neighbours at rest, which lie on a hexagonal lattice.
    float spacing() const { return 1.0745699F * size; }
    /// The distance between the rows of that lattice.
    float rowSpacing() const { return size * size / spacing(); }

    void add(LiquidId of, Vec2 place, Vec2 speed = {});
    /// Keeps the particles that the list names, in its order.
    void keep(const std::vector<std::uint32_t>& indices);
    void removeIf(const std::function<bool(std::size_t)>& leaves);
    Bounds bounds() const;
};

} // namespace topple
