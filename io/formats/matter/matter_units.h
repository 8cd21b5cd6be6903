#pragma once

#include "model/scene/items/body.h"

// Matter.js has pixels, y down, clockwise angles and velocities per 1/60 s.

namespace topple::matter {

inline constexpr double kStepsPerSecond = 60;
inline constexpr double kDefaultDensity = 0.001;
inline constexpr double kDefaultFriction = 0.1;
inline constexpr double kStaticFriction = 1;
inline constexpr double kDefaultAirFriction = 0.01;
inline constexpr double kDefaultGravityScale = 0.001;
/// Matter's gravity is in pixels per square millisecond.
inline constexpr double kSquareMillisecondsPerSquareSecond = 1e6;
/// A slower impact, in pixels a second, barely bounces.
inline constexpr double kBounceThreshold = 120;
/// Matter gives a body this many times its physical inertia.
inline constexpr double kInertiaScale = 4;
/// From this stiffness on, a constraint stretches by less than 0.03 px under gravity.
inline constexpr double kRigidStiffness = 0.3;

struct Point {
    double x = 0;
    double y = 0;
};

/// Turns clockwise into counter-clockwise or down into up, and back, without making a negative zero.
inline double flipped(double value) {
    return 0 - value;
}

struct Units {
    double pixelsPerMetre;

    float metres(double pixels) const { return float(pixels / pixelsPerMetre); }
    Vec2 metres(Point point) const { return {metres(point.x), metres(flipped(point.y))}; }
    double pixels(float length) const { return length * pixelsPerMetre; }
    Point pixels(Vec2 point) const { return {pixels(point.x), flipped(pixels(point.y))}; }
    Motion motion(Point position, double angle, Point velocity, double angularVelocity) const;
    /// Returns the area in square pixels. Matter makes a circle from a polygon of 10 to 26 sides.
    double area(const Shape& shape) const;
};

/// The Coulomb coefficient at which a box slides as far as with Matter's friction, and back.
double coulombFriction(double friction);
double frictionFromCoulomb(double coefficient);

double dampingFromAirFriction(double airFriction);
double airFrictionFromDamping(double damping);

struct Oscillation {
    double frequency = 0;
    double dampingRatio = 0;
};

struct Softness {
    double stiffness = 1;
    double damping = 0;
};

/// The stiffness must be below kRigidStiffness.
Oscillation springFrom(Softness softness);
Softness softnessFrom(Oscillation spring);

/// The outline as a box, if it is a rectangle to within the tolerance. Its angle is within an eighth of a turn of 0.
std::optional<Shape> asBox(const Points& outline, float tolerance);

/// The centre of a solid shape's area, in its body's frame.
Vec2 centroidOf(const Shape& shape);

} // namespace topple::matter
