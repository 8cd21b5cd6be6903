#pragma once

#include "model/geometry/vec2.h"

namespace topple::solver {

/// A vector in double precision, so that slow motion is not rounded away far from the origin.
struct Vec {
    double x = 0;
    double y = 0;

    static Vec of(Vec2 v) { return {v.x, v.y}; }
    Vec2 rounded() const { return {float(x), float(y)}; }

    bool operator==(const Vec&) const = default;
    Vec operator+(Vec other) const { return {x + other.x, y + other.y}; }
    Vec operator-(Vec other) const { return {x - other.x, y - other.y}; }
    Vec operator-() const { return {-x, -y}; }
    Vec operator*(double factor) const { return {x * factor, y * factor}; }
    Vec& operator+=(Vec other) { return *this = *this + other; }
    Vec& operator-=(Vec other) { return *this = *this - other; }

    double dot(Vec other) const { return x * other.x + y * other.y; }
    double cross(Vec other) const { return x * other.y - y * other.x; }
    double length() const { return std::sqrt(dot(*this)); }
    /// The vector turned a quarter turn counter-clockwise. So the cross product of ω and r is r.perp() * ω.
    Vec perp() const { return {-y, x}; }
    /// The zero vector stays zero.
    Vec unit() const {
        const double size = length();
        return size > 0 ? *this * (1 / size) : Vec{};
    }
};

struct Rotation {
    double cos = 1;
    double sin = 0;

    static Rotation of(double angle) {
        const portable::SinCos turn = portable::sinCos(angle);
        return {turn.cos, turn.sin};
    }
    Vec operator*(Vec v) const { return {cos * v.x - sin * v.y, sin * v.x + cos * v.y}; }
};

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

struct Aabb {
    Vec low{kInfinity, kInfinity};
    Vec high{-kInfinity, -kInfinity};

    void add(Vec point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    /// The box grown all round by the margin, and swept along the path.
    Aabb grown(double margin, Vec path = {}) const {
        return {{low.x - margin + std::min(path.x, 0.0), low.y - margin + std::min(path.y, 0.0)},
                {high.x + margin + std::max(path.x, 0.0), high.y + margin + std::max(path.y, 0.0)}};
    }
    bool overlaps(const Aabb& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
    }
    bool contains(const Aabb& other) const {
        return low.x <= other.low.x && low.y <= other.low.y && other.high.x <= high.x && other.high.y <= high.y;
    }
    double halfPerimeter() const { return high.x - low.x + high.y - low.y; }
};

} // namespace topple::solver
