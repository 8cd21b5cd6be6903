// Each shape is clipped to each convex piece of the fluid (Sutherland-Hodgman). With the fluid's density ρ:
//
//   buoyancy   F = -ρ A g, at the centroid of the immersed area A
//   drag       dF = -½ C ρ (v·n) v ds, over the wet sides with v·n > 0, where v is relative to the flow
//
// A body at the surface also has a drag that is linear in v, which stands for the waves that it makes.

#include "model/physics/common/fluid.h"

#include "model/geometry/convex_pieces.h"
#include "model/physics/common/tuning.h"
#include "model/scene/items/mass.h"
#include "model/scene/items/shape_geometry.h"

namespace topple::solver {
namespace {

using tuning::kCircleSides;

/// A regular polygon with the area of the unit circle.
const std::array<Vec, kCircleSides>& unitDisc() {
    static const auto corners = [] {
        constexpr double kStep = 2 * std::numbers::pi / kCircleSides;
        std::array<Vec, kCircleSides> all;
        for (int i = 0; i < kCircleSides; ++i)
            all[i] = Rotation::of(kStep * (i + 0.5)) * Vec{std::sqrt(kStep / portable::sin(kStep)), 0};
        return all;
    }();
    return corners;
}

Vec cornerAfter(const std::vector<Vec>& outline, std::size_t i) {
    return outline[i + 1 < outline.size() ? i + 1 : 0];
}

} // namespace

Fluid::Fluid(std::shared_ptr<const Force> design) : design_(std::move(design)) {
    for (const Points& piece : convexPieces(design_->points))
        std::ranges::transform(piece, std::back_inserter(pieces_.emplace_back()), Vec::of);
    for (const Vec2 point : design_->points)
        box_.add(Vec::of(point));
}

void Fluid::traceShape(const Shape& shape, const ForceTarget& target) {
    outline_.clear();
    const Vec middle = target.armTo(shape.center);
    if (shape.type == ShapeType::Circle) { // The polygon does not turn, or its corners would make the circle wobble.
        for (const Vec corner : unitDisc())
            outline_.push_back(middle + corner * shape.radius);
    } else if (shape.type == ShapeType::Capsule) {
        const Rotation own = Rotation::of(shape.angle);
        for (const Vec corner : unitDisc())
            outline_.push_back(
                middle + target.rotation *
                             (own * (corner * shape.radius + Vec{std::copysign(shape.length / 2.0, corner.x), 0})));
    } else {
        const Points points = outlineOf(shape);
        for (const Vec2 point : points)
            outline_.push_back(target.armTo(point));
        if (signedArea(points) < 0)
            std::ranges::reverse(outline_);
    }
}

void Fluid::addArea(Immersion& immersion) {
    clipped_ = outline_;
    for (std::size_t side = 0; side < piece_.size() && !clipped_.empty(); ++side) {
        const Vec along = cornerAfter(piece_, side) - piece_[side];
        scratch_.clear();
        for (std::size_t i = 0; i < clipped_.size(); ++i) {
            const Vec from = clipped_[i];
            const Vec to = cornerAfter(clipped_, i);
            const double depthFrom = along.cross(from - piece_[side]);
            const double depthTo = along.cross(to - piece_[side]);
            if (depthFrom >= 0)
                scratch_.push_back(from);
            if ((depthFrom >= 0) != (depthTo >= 0))
                scratch_.push_back(from + (to - from) * (depthFrom / (depthFrom - depthTo)));
        }
        std::swap(clipped_, scratch_);
    }
    for (std::size_t i = 0; i < clipped_.size(); ++i) {
        const double area = clipped_[i].cross(cornerAfter(clipped_, i)) / 2;
        immersion.area += area;
        immersion.moment += (clipped_[i] + cornerAfter(clipped_, i)) * (area / 3);
    }
}

/// Integrates the drag over each wet side that faces the flow.
void Fluid::addDrag(Immersion& immersion, const ForceTarget& target) const {
    const Vec passing = target.velocity - Vec::of(design_->flow);
    for (std::size_t i = 0; i < outline_.size(); ++i) {
        const Vec from = outline_[i];
        const Vec way = cornerAfter(outline_, i) - from;
        double first = 0;
        double last = 1;
        for (std::size_t side = 0; side < piece_.size() && first < last; ++side) {
            const Vec along = cornerAfter(piece_, side) - piece_[side];
            const double depth = along.cross(from - piece_[side]);
            if (const double sinking = along.cross(way); sinking > 0)
                first = std::max(first, -depth / sinking);
            else if (sinking < 0)
                last = std::min(last, -depth / sinking);
            else if (depth < 0)
                last = 0;
        }
        if (first >= last)
            continue;
        for (const double share : {0.2113, 0.7887}) { // Two-point Gauss quadrature.
            const Vec arm = from + way * (first + (last - first) * share);
            const Vec velocity = passing + arm.perp() * target.angularVelocity;
            const double swept = velocity.cross(way) * (last - first) / 2; // Area a second.
            if (swept <= 0)
                continue;
            const double invEffectiveMass = 1 / target.mass + (target.inertia > 0 ? arm.dot(arm) / target.inertia : 0);
            const double width = swept / velocity.length();
            immersion.drag -= velocity * swept;
            immersion.dragTorque -= arm.cross(velocity) * swept;
            immersion.braking += swept * invEffectiveMass;
            immersion.waveDrag -= velocity * width;
            immersion.waveTorque -= arm.cross(velocity) * width;
            immersion.waveBraking += width * invEffectiveMass;
        }
    }
}

void Fluid::act(ForceTarget& target, Vec gravity, double seconds) {
    const Aabb around = Aabb{target.center, target.center}.grown(target.maxExtent + target.localCenter.length());
    if (!around.overlaps(box_))
        return;
    Immersion immersion;
    double whole = 0;
    for (const Shape& shape : target.design->shapes) {
        if (shape.sensor || shape.type == ShapeType::Chain)
            continue;
        whole += areaOf(shape);
        traceShape(shape, target);
        for (const std::vector<Vec>& piece : pieces_) {
            piece_.resize(piece.size());
            std::ranges::transform(piece, piece_.begin(), [&](Vec corner) { return corner - target.center; });
            const double before = immersion.area;
            addArea(immersion);
            if (immersion.area != before && design_->drag > 0)
                addDrag(immersion, target);
        }
    }
    if (immersion.area <= 0)
        return;
    const Vec buoyancy = gravity * (-design_->density * immersion.area);
    target.applyForceAt(immersion.moment * (1 / immersion.area), buoyancy);
    target.buoyancy += buoyancy;

    // What floats makes waves, which is what brings it to rest. Their speed follows from its size.
    const double wet = immersion.area / whole;
    const double waves = 4 * wet * std::max(0.0, 1 - wet) * std::sqrt(gravity.length() * std::sqrt(whole));
    // Drag can bring a body to the flow's speed within a sub-step, but not past it.
    const double strength = std::min(0.5 * design_->drag * design_->density,
                                     1 / (seconds * (immersion.braking + waves * immersion.waveBraking) + 1e-30));
    target.force += (immersion.drag + immersion.waveDrag * waves) * strength;
    target.torque += (immersion.dragTorque + immersion.waveTorque * waves) * strength;
    const double skin = tuning::kSkinFriction * design_->drag * design_->density * immersion.area / target.mass;
    target.torque -= target.inertia * target.angularVelocity *
                     std::min(skin * (1 + std::abs(target.angularVelocity)), tuning::kMaxSkinLoss / seconds);
}

} // namespace topple::solver
