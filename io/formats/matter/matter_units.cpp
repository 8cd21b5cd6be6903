#include "io/formats/matter/matter_units.h"

#include "model/scene/items/mass.h"

#include <array>

namespace topple::matter {
namespace {

/// Matter's friction and the Coulomb coefficient that matches it, for a square box at 3 m/s under default gravity.
/// Beyond the last, they are equal.
constexpr std::array<Point, 5> kFrictionCurve{{{0, 0}, {0.01, 0.125}, {0.05, 0.57}, {0.1, 0.90}, {1, 1}}};

double alongFrictionCurve(double value, double Point::* from, double Point::* to) {
    for (std::size_t i = 1; i < kFrictionCurve.size(); ++i) {
        const Point& low = kFrictionCurve[i - 1];
        const Point& high = kFrictionCurve[i];
        if (value <= high.*from)
            return std::lerp(low.*to, high.*to, (value - low.*from) / (high.*from - low.*from));
    }
    return value;
}

} // namespace

Motion Units::motion(Point position, double angle, Point velocity, double angularVelocity) const {
    return {.position = metres(position),
            .angle = float(flipped(angle)),
            .linearVelocity = metres(Point{velocity.x * kStepsPerSecond, velocity.y * kStepsPerSecond}),
            .angularVelocity = float(flipped(angularVelocity) * kStepsPerSecond)};
}

double coulombFriction(double friction) {
    return alongFrictionCurve(friction, &Point::x, &Point::y);
}

double frictionFromCoulomb(double coefficient) {
    return alongFrictionCurve(coefficient, &Point::y, &Point::x);
}

double dampingFromAirFriction(double airFriction) {
    return kStepsPerSecond * airFriction / (1 - airFriction);
}

double airFrictionFromDamping(double damping) {
    return damping / (kStepsPerSecond + damping);
}

double Units::area(const Shape& shape) const {
    if (shape.type != ShapeType::Circle)
        return areaOf(shape) * std::pow(pixelsPerMetre, 2);
    const double radius = pixels(shape.radius);
    // A whole radius may have gained a little on its way through a float, which must not add two sides.
    const double sides = 2 * std::ceil(std::clamp(radius - 1e-4, 10.0, 25.0) / 2);
    return sides / 2 * radius * radius * std::sin(2 * std::numbers::pi / sides);
}

// Matter removes a share of the error in each of four iterations a step. `rate` is (angular frequency / 60)², and
// `loss` is what damping takes in a step.
Oscillation springFrom(Softness softness) {
    const double loss = std::pow(1 - softness.damping, -4) - 1;
    const double rate = 20.0 / 3 * softness.stiffness / (1 - 3 * softness.stiffness) * (1 + loss);
    return {kStepsPerSecond * std::sqrt(rate) / (2 * std::numbers::pi),
            std::max(0.0, loss - rate / 3) / (2 * std::sqrt(rate))};
}

Softness softnessFrom(Oscillation spring) {
    const double rate = std::pow(2 * std::numbers::pi * spring.frequency / kStepsPerSecond, 2);
    const double loss = spring.dampingRatio > 0 ? 2 * spring.dampingRatio * std::sqrt(rate) + rate / 3 : 0;
    const double undamped = rate / (1 + loss);
    return {3 * undamped / (20 + 9 * undamped), 1 - std::pow(1 + loss, -0.25)};
}

std::optional<Shape> asBox(const Points& outline, float tolerance) {
    if (outline.size() != 4)
        return {};
    const Vec2 center = (outline[0] + outline[2]) / 2;
    const float diagonalGap = distance(outline[0], outline[2]) - distance(outline[1], outline[3]);
    if (!(distance(center, (outline[1] + outline[3]) / 2) <= tolerance && std::abs(diagonalGap) <= tolerance))
        return {};
    Vec2 across = outline[1] - outline[0];
    Vec2 up = outline[2] - outline[1];
    if (std::abs(dot(across, up)) > tolerance * (length(across) + length(up)))
        return {};
    if (std::abs(across.x) < std::abs(across.y))
        std::swap(across, up);
    const float angle = std::atan(across.y / across.x);
    const bool level = std::abs(angle) * std::max(length(across), length(up)) <= 2 * tolerance;
    return Shape::box(length(across), length(up), length(center) <= tolerance ? Vec2() : center, level ? 0 : angle);
}

Vec2 centroidOf(const Shape& shape) {
    return shape.type == ShapeType::Polygon ? massOf({.shapes = {Shape::polygon(shape.points)}}).center : shape.center;
}

} // namespace topple::matter
