// The fluid is split into trapezoids by vertical lines through its corners. Each shape is clipped to those near it
// (Sutherland-Hodgman). With the fluid's density ρ and drag coefficient C, and the velocity v relative to the flow:
//
//   buoyancy     F = -ρ A g, at the centroid of the immersed area A
//   added mass   ρ A, which is exact for a circle (Lamb, "Hydrodynamics", section 68)
//   drag         dF = -½ C ρ (v·n) v ds, over the wet sides with v·n > 0
//
// A body at the surface also has drags that are linear in v, which stand for the waves that it makes. While it enters,
// it shares its momentum with the added mass that it gains (von Kármán, "The Impact on Seaplane Floats during Landing",
// 1929). While it leaves, its wake keeps up a drag that fades as its buoyancy does.
//
// These forces are stiff for a light body. A damping c and a stiffness k that are held for the time h therefore add
// h c + h² k to the added mass, as linearly implicit Euler does. That is stable at any h, and changes no equilibrium.

#include "model/physics/common/fluid.h"

#include "model/geometry/outline.h"
#include "model/physics/common/tuning.h"
#include "model/scene/items/mass.h"

namespace topple::solver {
namespace {

using tuning::kCircleSides;

/// The share of the held time by which the buoyancy looks ahead. With a half or less, a float can bob ever higher.
constexpr double kBuoyancyLead = 0.6;

/// A corner of a counter-clockwise outline, relative to the body's centre of mass.
struct OutlineCorner {
    Vec point;
    bool beginsCut = false; ///< The side that begins here was made by clipping, and is not the body's.
};
using Corners = std::vector<OutlineCorner>;

/// A regular polygon with the area of the unit circle.
const std::array<Vec, kCircleSides>& unitDisc() {
    static const auto corners = [] {
        constexpr double kStep = 2 * std::numbers::pi / kCircleSides;
        std::array<Vec, kCircleSides> all;
        for (int i = 0; i < kCircleSides; ++i)
            all[i] = Rotation::of(kStep * (i + 0.5)) * Vec{std::sqrt(kStep / Rotation::of(kStep).sin), 0};
        return all;
    }();
    return corners;
}

void traceShape(const Shape& shape, const ForceTarget& target, Corners& outline) {
    outline.clear();
    const Vec middle = target.armTo(shape.center);
    if (shape.type == ShapeType::Circle) { // The polygon does not turn, or its corners would make the circle wobble.
        for (const Vec corner : unitDisc())
            outline.push_back({middle + corner * shape.radius});
    } else if (shape.type == ShapeType::Polygon) {
        for (const Vec2 point : shape.points)
            outline.push_back({target.armTo(point)});
        if (signedArea(shape.points) < 0)
            std::ranges::reverse(outline);
    } else {
        const Rotation own = Rotation::of(shape.angle);
        const auto add = [&](Vec corner) { outline.push_back({middle + target.rotation * (own * corner)}); };
        if (shape.type == ShapeType::Capsule) {
            for (const Vec corner : unitDisc())
                add(corner * shape.radius + Vec{std::copysign(shape.length / 2.0, corner.x), 0});
        } else {
            for (const Vec side : {Vec{-1, -1}, Vec{1, -1}, Vec{1, 1}, Vec{-1, 1}})
                add({side.x * shape.width / 2, side.y * shape.height / 2});
        }
    }
}

/// Keeps the part where normal·point ≥ offset.
void clipOutline(const Corners& outline, Vec normal, double offset, Corners& kept) {
    kept.clear();
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const OutlineCorner& from = outline[i];
        const Vec to = outline[i + 1 < outline.size() ? i + 1 : 0].point;
        const double depthFrom = normal.dot(from.point) - offset;
        const double depthTo = normal.dot(to) - offset;
        if (depthFrom >= 0)
            kept.push_back(from);
        if ((depthFrom >= 0) != (depthTo >= 0))
            kept.push_back({from.point + (to - from.point) * (depthFrom / (depthFrom - depthTo)),
                            depthFrom >= 0 || from.beginsCut});
    }
}

/// A force and a torque against a body's motion, with how fast each grows with that motion.
struct Resistance {
    Vec force;
    double torque = 0;
    double damping = 0;
    double angularDamping = 0;

    void add(Vec arm, Vec velocity, double coefficient) {
        force -= velocity * coefficient;
        torque -= arm.cross(velocity) * coefficient;
        damping += coefficient;
        angularDamping += arm.dot(arm) * coefficient;
    }
    void applyTo(ForceTarget& target, double factor, double seconds) const {
        target.force += force * factor;
        target.torque += torque * factor;
        target.addedMass += damping * factor * seconds;
        target.addedInertia += angularDamping * factor * seconds;
    }
};

/// Sums over the part of one body that lies in the fluid.
struct Immersion {
    void add(const Corners& part) {
        for (std::size_t i = 0; i < part.size(); ++i) {
            const Vec from = part[i].point;
            const Vec to = part[i + 1 < part.size() ? i + 1 : 0].point;
            const double triangle = from.cross(to) / 2;
            area += triangle;
            moment += (from + to) * (triangle / 3);
            if (!part[i].beginsCut && from != to)
                addWetSide(from, to);
        }
    }

    void addWetSide(Vec from, Vec to) {
        const Vec way = to - from;
        const double squared = way.dot(way);
        const double length = std::sqrt(squared);
        const double lever = (from + to).dot(way) / 2;
        perimeter += length;
        leverage += (lever * lever + squared * squared / 12) / length;

        // The waterline closes the wet sides to a loop, so it has their horizontal extent.
        const double first = from.cross(up);
        const double last = to.cross(up);
        waterline[0] += last - first;
        waterline[1] += (last * last - first * first) / 2;
        waterline[2] += (last * last * last - first * first * first) / 3;

        for (const double share : {0.2113, 0.7887}) { // Two-point Gauss quadrature.
            const Vec arm = from + way * share;
            const Vec velocity = passing + arm.perp() * spin;
            if (const double swept = velocity.cross(way) / 2; swept > 0) { // Area a second.
                drag.add(arm, velocity, swept);
                waveDrag.add(arm, velocity, swept / velocity.length());
            }
        }
    }

    Vec up;      ///< Zero without gravity.
    Vec passing; ///< The velocity relative to the flow.
    double spin = 0;

    double area = 0;
    Vec moment;
    double perimeter = 0;
    double leverage = 0;               ///< ∫ (r × n)² ds, which is 0 for a disc, as its spin moves no fluid.
    std::array<double, 3> waterline{}; ///< ∫ dx, ∫ x dx and ∫ x² dx along it.
    Resistance drag;                   ///< For ½ C ρ = 1.
    Resistance waveDrag;               ///< The same, at a wave speed of 1 m/s.
};

/// Resists heaving and pitching at the surface. So much of the body's area is wet.
void actAtWaterline(const Force& fluid, const Immersion& immersion, double wetShare, ForceTarget& target,
                    double gravity, double seconds) {
    const auto [width, firstMoment, secondMoment] = immersion.waterline;
    if (width <= tuning::kMinWaterline * immersion.perimeter || secondMoment <= 0)
        return;
    const double heave = immersion.passing.dot(immersion.up);
    const double rise = heave + immersion.spin * firstMoment / width;
    const double waveSpeedSquared = gravity * width;
    const double waves =
        tuning::kWaveDamping * std::sqrt(waveSpeedSquared) / (1 + tuning::kWaveCutoff * rise * rise / waveSpeedSquared);
    const double crossing = rise < 0 ? -rise * std::min(1.0F, fluid.drag) : rise * wetShare * fluid.drag / 2;
    const Resistance resistance{immersion.up * (-width * rise), -(firstMoment * heave + secondMoment * immersion.spin),
                                width, secondMoment};
    resistance.applyTo(target, fluid.density * (fluid.drag * waves + crossing + kBuoyancyLead * gravity * seconds),
                       seconds);
    const double stiffness = fluid.density * gravity * seconds * seconds;
    target.addedMass += stiffness * width;
    target.addedInertia += stiffness * secondMoment;
}

} // namespace

Fluid::Fluid(std::shared_ptr<const Force> design) : design_(std::move(design)) {
    const Points& points = design_->points;
    std::vector<double> borders;
    for (const Vec2 point : points) {
        box_.add(Vec::of(point));
        borders.push_back(point.x);
    }
    std::ranges::sort(borders);
    for (std::size_t i = 1; i < borders.size(); ++i) {
        if (borders[i - 1] < borders[i])
            slabs_.push_back({borders[i - 1], borders[i]});
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec from = Vec::of(points[i]);
        const Vec to = Vec::of(points[(i + 1) % points.size()]);
        if (from.x == to.x)
            continue;
        for (auto slab = std::ranges::lower_bound(slabs_, std::min(from.x, to.x), {}, &Slab::left);
             slab != slabs_.end() && slab->right <= std::max(from.x, to.x); ++slab)
            slab->sides.push_back(std::uint16_t(sides_.size()));
        sides_.push_back({from, (to.y - from.y) / (to.x - from.x)});
    }
    for (Slab& slab : slabs_) {
        std::ranges::stable_sort(
            slab.sides, {}, [&](std::uint16_t side) { return sides_[side].heightAt((slab.left + slab.right) / 2); });
    }
}

template <class Outline, class Visit>
void Fluid::forEachWetPart(const Outline& outline, Vec origin, const Visit& visit) const {
    thread_local std::array<Outline, 2> buffers;
    Aabb box;
    for (const OutlineCorner& corner : outline)
        box.add(corner.point);
    for (auto slab = std::ranges::upper_bound(slabs_, origin.x + box.low.x, {}, &Slab::right);
         slab != slabs_.end() && slab->left < origin.x + box.high.x; ++slab) {
        for (std::size_t i = 1; i < slab->sides.size(); i += 2) {
            const Outline* part = &outline;
            // The box decides wherever it lies wholly on one side. The result is false if nothing is left.
            const auto keep = [&](Vec normal, double offset) {
                const Vec least{normal.x > 0 ? box.low.x : box.high.x, normal.y > 0 ? box.low.y : box.high.y};
                if (normal.dot(box.low + box.high - least) <= offset)
                    return false;
                if (normal.dot(least) < offset) {
                    Outline& kept = buffers[part == buffers.data() ? 1 : 0];
                    clipOutline(*part, normal, offset, kept);
                    part = &kept;
                }
                return true;
            };
            const Side& bottom = sides_[slab->sides[i - 1]];
            const Side& top = sides_[slab->sides[i]];
            if (keep({top.slope, -1}, origin.y - top.heightAt(origin.x)) &&
                keep({-bottom.slope, 1}, bottom.heightAt(origin.x) - origin.y) && keep({1, 0}, slab->left - origin.x) &&
                keep({-1, 0}, origin.x - slab->right))
                visit(*part);
        }
    }
}

void Fluid::act(ForceTarget& target, Vec gravity, double seconds) const {
    const Aabb around = Aabb{target.center, target.center}.grown(target.maxExtent + target.localCenter.length());
    if (!around.overlaps(box_))
        return;
    const Force& fluid = *design_;
    Immersion immersion{-gravity.unit(), target.velocity - Vec::of(fluid.flow), target.angularVelocity};
    double whole = 0;
    thread_local Corners outline;
    for (const Shape& shape : target.design->shapes) {
        if (shape.sensor || shape.type == ShapeType::Chain)
            continue;
        whole += areaOf(shape);
        traceShape(shape, target, outline);
        forEachWetPart(outline, target.center, [&](const Corners& part) { immersion.add(part); });
    }
    if (immersion.area <= 0)
        return;
    const double displaced = fluid.density * immersion.area;
    target.applyForceAt(immersion.moment * (1 / immersion.area), gravity * -displaced);
    target.buoyancy -= gravity * displaced;
    target.addedMass += displaced;
    if (immersion.perimeter > 0)
        target.addedInertia += displaced * immersion.leverage / immersion.perimeter;

    // What floats makes waves, which is what brings it to rest. Their speed follows from its size.
    const double wetShare = std::min(1.0, immersion.area / whole);
    const double waves = 4 * wetShare * (1 - wetShare) * std::sqrt(gravity.length() * std::sqrt(whole));
    const double strength = 0.5 * fluid.drag * fluid.density;
    immersion.drag.applyTo(target, strength, seconds);
    immersion.waveDrag.applyTo(target, strength * waves, seconds);
    actAtWaterline(fluid, immersion, wetShare, target, gravity.length(), seconds);

    const Resistance skin{.torque = -immersion.spin, .angularDamping = 1};
    skin.applyTo(target,
                 tuning::kSkinFriction * fluid.drag * displaced * target.inertia / target.mass *
                     (1 + std::abs(immersion.spin)),
                 seconds);
}

} // namespace topple::solver
