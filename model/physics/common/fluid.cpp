#include "model/physics/common/fluid.h"

#include "model/geometry/convex_pieces.h"
#include "model/scene/mass.h"
#include "model/scene/shape_geometry.h"

namespace topple::solver {
namespace {

constexpr int kCircleSides = 32;

/// Of the same area as the unit circle.
const std::array<Vec, kCircleSides>& unitDisc() {
    static const auto corners = [] {
        constexpr double kStep = 2 * std::numbers::pi / kCircleSides;
        std::array<Vec, kCircleSides> all;
        for (int i = 0; i < kCircleSides; ++i)
            all[i] = Turn::by(kStep * (i + 0.5)) * Vec{std::sqrt(kStep / std::sin(kStep)), 0};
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

void Fluid::traceShape(const Shape& shape, const Subject& subject) {
    outline_.clear();
    const Vec middle = subject.armTo(shape.center);
    if (shape.type == ShapeType::Circle) { // It does not turn, or its corners would make it wobble.
        for (const Vec corner : unitDisc())
            outline_.push_back(middle + corner * shape.radius);
    } else if (shape.type == ShapeType::Capsule) {
        const Turn own = Turn::by(shape.angle);
        for (const Vec corner : unitDisc())
            outline_.push_back(middle + subject.turn * (own * (corner * shape.radius +
                                                               Vec{std::copysign(shape.length / 2.0, corner.x), 0})));
    } else {
        const Points points = outlineOf(shape);
        for (const Vec2 point : points)
            outline_.push_back(subject.armTo(point));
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

/// Each wet side that leads meets the fluid over its width, so that the whole gives the textbook's drag.
void Fluid::addDrag(Immersion& immersion, const Subject& subject) const {
    const Vec passing = subject.velocity - Vec::of(design_->flow);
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
        for (const double share : {0.2113, 0.7887}) { // Gauss's two points.
            const Vec arm = from + way * std::lerp(first, last, share);
            const Vec velocity = passing + arm.left() * subject.spin;
            const double swept = velocity.cross(way) * (last - first) / 2; // Area a second.
            if (swept <= 0)
                continue;
            const double give = 1 / subject.mass + (subject.inertia > 0 ? arm.dot(arm) / subject.inertia : 0);
            const double width = swept / velocity.length();
            immersion.drag -= velocity * swept;
            immersion.dragTorque -= arm.cross(velocity) * swept;
            immersion.braking += swept * give;
            immersion.waveDrag -= velocity * width;
            immersion.waveTorque -= arm.cross(velocity) * width;
            immersion.waveBraking += width * give;
        }
    }
}

void Fluid::act(Subject& subject, Vec gravity, double seconds) {
    const Box around = Box{subject.center, subject.center}.grown(subject.reach + subject.localCenter.length());
    if (!around.overlaps(box_))
        return;
    Immersion immersion;
    double whole = 0;
    for (const Shape& shape : subject.body->shapes) {
        if (shape.sensor || shape.type == ShapeType::Chain)
            continue;
        whole += areaOf(shape);
        traceShape(shape, subject);
        for (const std::vector<Vec>& piece : pieces_) {
            piece_.resize(piece.size());
            std::ranges::transform(piece, piece_.begin(), [&](Vec corner) { return corner - subject.center; });
            const double before = immersion.area;
            addArea(immersion);
            if (immersion.area != before && design_->drag > 0)
                addDrag(immersion, subject);
        }
    }
    if (immersion.area <= 0)
        return;
    const Vec buoyancy = gravity * (-design_->density * immersion.area);
    subject.pushAt(immersion.moment * (1 / immersion.area), buoyancy);
    subject.buoyancy += buoyancy;

    // What floats makes waves, which is what brings it to rest. Their speed follows from its size.
    const double wet = immersion.area / whole;
    const double waves = 4 * wet * std::max(0.0, 1 - wet) * std::sqrt(gravity.length() * std::sqrt(whole));
    // Drag can bring a body to the flow's speed within a sub-step, but not past it.
    const double strength = std::min(0.5 * design_->drag * design_->density,
                                     1 / (seconds * (immersion.braking + waves * immersion.waveBraking) + 1e-30));
    subject.force += (immersion.drag + immersion.waveDrag * waves) * strength;
    subject.torque += (immersion.dragTorque + immersion.waveTorque * waves) * strength;
    constexpr double kSkinFriction = 0.1; // Or nothing would brake a spinning disc.
    const double skin = kSkinFriction * design_->drag * design_->density * immersion.area / subject.mass;
    subject.torque -= subject.inertia * subject.spin * std::min(skin * (1 + std::abs(subject.spin)), 0.5 / seconds);
}

} // namespace topple::solver
