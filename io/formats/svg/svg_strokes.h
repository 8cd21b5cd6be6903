#pragma once

#include "io/formats/svg/svg_path.h"
#include "io/formats/svg/svg_style.h"
#include "model/geometry/regions.h"
#include "model/scene/items/shape.h"

namespace topple::svg {

/// A stroke of some style. It takes and gives points of the scene.
class Stroke {
public:
    /// The transform is that of the space in which the stroke's lengths count, and must have an inverse. Each point
    /// that is made counts against the allowance.
    Stroke(const Style& style, const QTransform& toScene, Allowance& allowance);

    /// Returns the width in metres, in the direction in which the stroke is widest.
    float width() const;
    /// Whether it is so thin that the skin of a chain covers it.
    bool isHairline() const;

    /// The lines themselves if it has no dashes. `pathLength` is their length as the author counts it, or else 0.
    std::vector<Subpath> dashesOf(const std::vector<Subpath>& lines, double pathLength) const;
    /// Loops that enclose what it paints, by the nonzero rule.
    Region outlineAlong(const std::vector<Subpath>& lines) const;

    /// A circle or a box with this stroke around it, if that is one again.
    std::optional<Shape> around(const Shape& shape) const;
    /// A box or a capsule, if the lines are one straight one.
    std::optional<Shape> barAlong(const std::vector<Subpath>& lines) const;

private:
    std::vector<QPointF> ownPointsOf(const Subpath& line) const;
    void addDashes(Pen& pen, const Subpath& line, double scale) const;
    void addSide(Pen& pen, const std::vector<QPointF>& points, bool closed) const;
    void addJoin(Pen& pen, QPointF before, QPointF corner, QPointF after) const;
    void addCap(Pen& pen, QPointF end, QPointF direction) const;
    bool isUnbrokenAndEven() const;

    QTransform toScene_;
    Allowance& allowance_;
    double radius_;
    QString cap_;
    QString join_;
    double miterLimit_;
    std::vector<double> dashes_;
    double dashOffset_;
    double leastScale_ = 0;
    double greatestScale_ = 0;
};

} // namespace topple::svg
