// Each particle adds a round blob to a field on a grid, and the surface is a contour of that field: metaballs.

#include "model/scene/state/liquid_surface.h"

#include "model/geometry/marching_squares.h"
#include "model/geometry/outline.h"

#include <bitset>
#include <set>

namespace topple {
namespace {

// These lengths are in particle sizes.
constexpr float kGridSpacing = 0.8F;
constexpr float kBlobRadius = 1.6F;
constexpr float kOutlineTolerance = 0.06F;
constexpr float kSurfaceLevel = 0.85F;

/// A grid without bounds, which has memory only near the particles.
class BlobField {
public:
    /// The centre is in the grid's units.
    void addBlob(Vec2 center) {
        constexpr float kRadius = kBlobRadius / kGridSpacing;
        for (int y = int(std::ceil(center.y - kRadius)); float(y) < center.y + kRadius; ++y) {
            for (int x = int(std::ceil(center.x - kRadius)); float(x) < center.x + kRadius; ++x) {
                const Vec2 offset = (Vec2{float(x), float(y)} - center) / kRadius;
                if (const float near = 1 - dot(offset, offset); near > 0)
                    tileAt({x, y}, true)->values[indexOf({x, y})] += near * near;
            }
        }
    }

    std::vector<Points> contours() {
        const auto valueAt = [this](GridPoint point) {
            const Tile* tile = tileAt(point, false);
            return tile ? tile->values[indexOf(point)] : 0;
        };
        const auto pass = [this](GridPoint point) { tileAt(point, false)->isPassed.set(indexOf(point)); };
        std::vector<Points> loops;
        for (const auto& [corner, tile] : tiles_) {
            for (int index = 0; index < kSide * kSide; ++index) {
                const GridPoint point = corner + GridPoint{index % kSide, index / kSide};
                if (tile.values[index] > kSurfaceLevel && !tile.isPassed[index] &&
                    valueAt(point + GridPoint{-1, 0}) <= kSurfaceLevel)
                    loops.push_back(followContour(point, kSurfaceLevel, valueAt, pass));
            }
        }
        return loops;
    }

private:
    static constexpr int kSide = 16;

    struct Tile {
        std::array<float, std::size_t{kSide} * kSide> values{};
        std::bitset<std::size_t{kSide} * kSide> isPassed;
    };

    static int indexOf(GridPoint point) { return (point.y & (kSide - 1)) * kSide + (point.x & (kSide - 1)); }

    Tile* tileAt(GridPoint point, bool makes) {
        const GridPoint corner{point.x & -kSide, point.y & -kSide};
        if (last_ == tiles_.end() || last_->first != corner)
            last_ = makes ? tiles_.try_emplace(corner).first : tiles_.find(corner);
        return last_ == tiles_.end() ? nullptr : &last_->second;
    }

    std::map<GridPoint, Tile> tiles_;
    std::map<GridPoint, Tile>::iterator last_ = tiles_.end();
};

/// Irons out the bumps of single particles, without shrinking the loop (Taubin, 1995).
Points withoutBumps(Points loop) {
    Points next(loop.size());
    for (int round = 0; round < 12; ++round) {
        const float share = round % 3 == 2 ? -0.8F : 0.5F;
        for (std::size_t i = 0; i < loop.size(); ++i) {
            const Vec2 between = (loop[(i == 0 ? loop.size() : i) - 1] + loop[i + 1 == loop.size() ? 0 : i + 1]) / 2;
            next[i] = loop[i] + (between - loop[i]) * share;
        }
        loop.swap(next);
    }
    return loop;
}

} // namespace

LiquidSurface surfaceOf(const Particles& particles, const std::function<bool(LiquidId)>& includes) {
    const float spacing = kGridSpacing * particles.size;
    BlobField field;
    for (std::size_t i = 0; i < particles.count(); ++i) {
        if (includes(particles.liquid[i]))
            field.addBlob(particles.position(i) / spacing);
    }
    LiquidSurface surface{.dropRadius = 0.55F * particles.size};
    for (Points& loop : field.contours()) {
        for (Vec2& point : loop)
            point = point * spacing;
        if (const double area = signedArea(loop) / particles.size / particles.size; std::abs(area) > 2.5)
            surface.loops.push_back(
                simplified(withoutBumps(std::move(loop)), kOutlineTolerance * particles.size, true));
        else if (area > 0)
            surface.drops.push_back(Bounds::of(loop).center());
    }
    return surface;
}

std::vector<LiquidSurface> surfacesOf(const Particles& particles, const Scene& scene) {
    std::vector<std::pair<Color, std::set<LiquidId>>> byColor;
    for (const Liquid& liquid : ofKind<Liquid>(scene)) {
        const Color color = displayColor(liquid);
        const auto same = std::ranges::find(byColor, color, [](const auto& entry) { return entry.first; });
        if (liquid.type == LiquidType::Tap || !scene.metadata.of(liquid.id).hidden)
            (same == byColor.end() ? byColor.emplace_back(color, std::set<LiquidId>()) : *same)
                .second.insert(liquid.id);
    }
    std::vector<LiquidSurface> surfaces;
    for (const auto& entry : byColor) {
        surfaces.push_back(surfaceOf(particles, [&](LiquidId id) { return entry.second.contains(id); }));
        surfaces.back().color = entry.first;
    }
    return surfaces;
}

bool SurfaceCache::follow(const std::shared_ptr<const Particles>& particles, const Scene& scene) {
    if (particles == particles_ && (!particles || (ofKind<Liquid>(scene).sharesAllWith(ofKind<Liquid>(scene_)) &&
                                                   scene.metadata.changesSince(scene_.metadata).empty())))
        return false;
    particles_ = particles;
    scene_ = particles ? scene : Scene();
    surfaces_ = particles ? surfacesOf(*particles, scene) : std::vector<LiquidSurface>();
    return true;
}

} // namespace topple
