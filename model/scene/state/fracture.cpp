// Voronoi fracture: a body is cut into the cells of seeded sites.

#include "model/scene/state/fracture.h"

#include "model/core/random.h"
#include "model/geometry/outline.h"
#include "model/geometry/regions.h"
#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"
#include "model/scene/validation.h"

namespace topple {
namespace {

constexpr double kMostSites = 18;
/// Without a typed size, a fragment has at least this share of the original's area.
constexpr double kLeastShare = 1.0 / 60;
constexpr float kLeastFragmentSize = 0.02F;

bool isSolidShape(const Shape& shape) {
    return !shape.sensor && shape.type != ShapeType::Chain;
}

double solidAreaOf(const Body& body) {
    double area = 0;
    for (const Shape& shape : body.shapes)
        area += isSolidShape(shape) ? areaOf(shape) : 0;
    return area;
}

float leastSizeOf(const Body& body, const Body& original) {
    return std::max(kLeastFragmentSize,
                    body.fragmentSize.value_or(float(std::sqrt(kLeastShare * solidAreaOf(original)))));
}

/// Of several random places in the region for each site, it takes that which is farthest from the sites so far, in
/// proportion to its distance from the blow (Mitchell's best candidate). So sites crowd around the blow.
Points sitesIn(const Region& region, Vec2 blow, int count, float leastGap, std::uint64_t seed) {
    constexpr int kCandidates = 6;
    Bounds bounds;
    for (const Points& loop : region)
        bounds.add(Bounds::of(loop));
    const float core = 0.08F * length(bounds.size());
    const auto draw = [&seed] { return float(fractionOf(nextRandom(seed))); };
    Points sites;
    for (int site = 0; site < count; ++site) {
        Vec2 best;
        float bestScore = 0;
        for (int tries = 0, found = 0; found < kCandidates && tries < 50 * kCandidates; ++tries) {
            const Vec2 place = bounds.low + Vec2{draw() * bounds.size().x, draw() * bounds.size().y};
            if (!regionContains(region, place))
                continue;
            ++found;
            float gap = length(bounds.size());
            for (const Vec2 other : sites)
                gap = std::min(gap, distance(place, other));
            if (const float score = gap / (core + distance(place, blow)); gap >= leastGap && score > bestScore)
                std::tie(best, bestScore) = std::tie(place, score);
        }
        if (bestScore > 0)
            sites.push_back(best);
    }
    return sites;
}

/// The part of a convex outline that is nearer to the site than to the other.
Points nearerPart(const Points& outline, Vec2 site, Vec2 other) {
    const auto excess = [&](Vec2 point) { return dot(point - (site + other) / 2, other - site); };
    Points kept;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 from = outline[i];
        const Vec2 to = outline[(i + 1) % outline.size()];
        if (excess(from) <= 0)
            kept.push_back(from);
        if ((excess(from) <= 0) != (excess(to) <= 0))
            kept.push_back(from + (to - from) * (excess(from) / (excess(from) - excess(to))));
    }
    return kept;
}

/// The region's parts in each site's Voronoi cell. Their order, and that of their points, does not depend on Clipper's.
std::vector<Points> voronoiParts(Cutter& cutter, const Region& region, const Points& sites, float reach) {
    const auto key = [](Vec2 point) { return std::pair(point.x, point.y); };
    std::vector<Points> parts;
    for (const Vec2 site : sites) {
        Points cell = outlineOf(Shape::box(3 * reach, 3 * reach));
        for (const Vec2 other : sites)
            cell = other == site ? cell : nearerPart(cell, site, other);
        for (Points& part : cutter.outlines(cutter.intersection(region, {cell}))) {
            std::ranges::rotate(part, std::ranges::min_element(part, {}, key));
            parts.push_back(std::move(part));
        }
    }
    std::ranges::sort(parts, {}, [&](const Points& part) { return std::pair(key(part[0]), key(part[1])); });
    return parts;
}

Vec2 centerOf(const Points& outline) {
    return massOf({.shapes = {Shape::polygon(outline)}}).center;
}

std::uint32_t solidShapeNearest(const Body& body, Vec2 point) {
    const auto gapTo = [&](const Shape& shape) { return isSolidShape(shape) ? distanceToShape(shape, point) : 1e30F; };
    return std::uint32_t(std::ranges::min_element(body.shapes, {}, gapTo) - body.shapes.begin());
}

/// The mass that the body has, or would have if it were dynamic.
MassData freeMassOf(Body body) {
    body.type = BodyType::Dynamic;
    return massOf(body);
}

} // namespace

int fragmentCountOf(const Body& body, const Body& original) {
    const float size = leastSizeOf(body, original);
    return original.shapes.empty() ? 0 : int(std::min(kMostSites, solidAreaOf(body) / (1.5 * size * size)));
}

std::vector<Fragment> fragmentsOf(const Body& body, const Body& original, Vec2 point, std::uint64_t seed) {
    std::vector<Fragment> fragments;
    try {
        Cutter cutter;
        Region region;
        for (const Shape& shape : body.shapes) {
            if (isSolidShape(shape))
                std::ranges::move(regionOf(shape), std::back_inserter(region));
        }
        region = cutter.filled(region);
        const Points sites = sitesIn(region, point, fragmentCountOf(body, original), leastSizeOf(body, original), seed);
        for (Points& part : voronoiParts(cutter, region, sites, reachOf(body)))
            fragments.push_back({std::move(part)});
    } catch (const TooIntricate&) {
        return {};
    }
    std::erase_if(fragments, std::not_fn(isSound));
    if (fragments.size() < 2)
        return {};

    // The mass of the slivers that were left out goes to the others.
    double total = 0;
    for (Fragment& fragment : fragments) {
        fragment.shape = solidShapeNearest(original, centerOf(fragment.outline));
        const float density = original.shapes[fragment.shape].density;
        fragment.mass = float(signedArea(fragment.outline)) * std::max(density, 1e-6F);
        total += fragment.mass;
    }
    const double scale = freeMassOf(body).mass / total;
    for (Fragment& fragment : fragments)
        fragment.mass = std::max(float(fragment.mass * scale), 1e-9F);
    return fragments;
}

void shareJoints(std::vector<Fragment>& fragments, BodyId body, const Scene& scene,
                 const std::function<bool(JointId)>& isBroken) {
    for (const Joint& joint : scene.joints) {
        if (fragments.empty() || joint.type == JointType::Gear || (joint.bodyA != body && joint.bodyB != body) ||
            isBroken(joint.id))
            continue;
        const bool isB = joint.bodyB == body;
        const auto gapTo = [&](const Fragment& fragment) {
            return distanceToShape(Shape::polygon(fragment.outline), isB ? joint.anchorB : joint.anchorA);
        };
        std::ranges::min_element(fragments, {}, gapTo)->joints.push_back({joint.id, isB});
    }
    for (Fragment& fragment : fragments) // A file lists them in this order.
        std::ranges::stable_sort(fragment.joints, {}, &JointEnd::isB);
}

// The fragments turn about their common centre. That is the body's own, unless its mass is not spread as its shapes
// are. Their inertia may then be larger too, and so they turn more slowly.
std::vector<Motion> motionsOfFragments(std::span<const Fragment> fragments, const Body& body, const Motion& whole) {
    const MassData mass = freeMassOf(body);
    std::vector<MassData> parts;
    Vec2 center;
    for (const Fragment& fragment : fragments) {
        parts.push_back(massOf({.mass = fragment.mass, .shapes = {Shape::polygon(fragment.outline)}}));
        center += parts.back().center * (fragment.mass / mass.mass);
    }
    float inertia = 0;
    for (const MassData& part : parts)
        inertia += part.inertia + part.mass * dot(part.center - center, part.center - center);
    const float spin = whole.angularVelocity * (inertia > mass.inertia ? mass.inertia / inertia : 1);
    std::vector<Motion> motions;
    motions.reserve(parts.size());
    for (const MassData& part : parts) {
        const Vec2 arm = whole.transform().rotate(part.center - center);
        motions.push_back({whole.position, whole.angle, whole.linearVelocity + perpendicular(arm) * spin, spin});
    }
    return motions;
}

Body bodyOf(const Fragment& fragment, Body original) {
    Shape shape = fragment.shape < original.shapes.size() ? original.shapes[fragment.shape] : Shape();
    makePolygon(shape, fragment.outline);
    // A smaller piece takes a smaller blow, but a higher speed.
    const double share = std::min(1.0, areaOf(shape) / solidAreaOf(original));
    return {.id = original.id,
            .name = std::move(original.name),
            .linearDamping = original.linearDamping,
            .angularDamping = original.angularDamping,
            .gravityScale = original.gravityScale,
            .allowSleep = original.allowSleep,
            .mass = fragment.mass,
            .color = displayColor(original),
            .shapes = {std::move(shape)},
            .extras = std::move(original.extras),
            .draggable = original.draggable,
            .shatterImpulse = original.shatterImpulse
                                  ? std::optional(std::max(1e-9F, *original.shatterImpulse * float(std::sqrt(share))))
                                  : std::nullopt,
            .fragmentSize = original.fragmentSize};
}

bool isSound(const Fragment& fragment) {
    return problemsOf(Body{.mass = fragment.mass, .shapes = {Shape::polygon(fragment.outline)}}).empty();
}

void attachJoints(Scene& scene, const Fragment& fragment, BodyId body) {
    for (const auto [id, isB] : fragment.joints) {
        if (const Joint* held = scene.joints.find(id);
            held && held->type != JointType::Gear && (isB ? held->bodyA : held->bodyB) != body) {
            Joint joint = *held;
            (isB ? joint.bodyB : joint.bodyA) = body;
            scene.joints.put(std::move(joint));
        }
    }
}

} // namespace topple
