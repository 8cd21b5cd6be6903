#pragma once

#include "io/formats/svg/svg_values.h"
#include "model/geometry/vec2.h"

#include <QTransform>

namespace topple::svg {

struct Subpath {
    Points points;
    bool closed = false;
};

/// Flattens what is drawn in user units into lines in the scene.
class Pen {
public:
    /// Each point counts against the allowance. Past it, and beyond the edge of the world, it throws FileError.
    Pen(const QTransform& toScene, Allowance& allowance) : toScene_(toScene), allowance_(allowance) {}

    void moveTo(QPointF point);
    void lineTo(QPointF point);
    void cubicTo(QPointF first, QPointF second, QPointF end);
    /// As the command A takes it, with the turn in degrees.
    void arcTo(QPointF radii, double turn, bool large, bool sweep, QPointF end);
    void close();
    /// Draws a `d` attribute up to its first fault, as browsers do. False if it has one.
    bool follow(const QString& data);

    Vec2 inScene(QPointF point) const;
    Vec2 alongScene(QPointF vector) const;
    std::vector<Subpath> subpaths;

private:
    Points& line();

    QTransform toScene_;
    Allowance& allowance_;
    QPointF start_;
    QPointF at_;
};

} // namespace topple::svg
