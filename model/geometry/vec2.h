#pragma once

#include "model/core/portable_math.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

namespace topple {

inline constexpr float kPi = std::numbers::pi_v<float>;

/// Metres, y up.
struct Vec2 {
    float x = 0;
    float y = 0;

    bool operator==(const Vec2&) const = default;
    Vec2 operator+(Vec2 other) const { return {x + other.x, y + other.y}; }
    Vec2 operator-(Vec2 other) const { return {x - other.x, y - other.y}; }
    Vec2 operator-() const { return {-x, -y}; }
    Vec2 operator*(float factor) const { return {x * factor, y * factor}; }
    Vec2 operator/(float divisor) const { return {x / divisor, y / divisor}; }
    Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    Vec2& operator-=(Vec2 other) { return *this = *this - other; }
};

using Points = std::vector<Vec2>;

inline float dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}
inline float cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}
inline float length(Vec2 v) {
    return std::sqrt(dot(v, v));
}
inline float distance(Vec2 a, Vec2 b) {
    return length(a - b);
}
/// A quarter turn counter-clockwise.
inline Vec2 perpendicular(Vec2 v) {
    return {-v.y, v.x};
}
/// The zero vector stays zero.
inline Vec2 normalized(Vec2 v) {
    const float size = length(v);
    return size > 0 ? v / size : Vec2{};
}

/// Counter-clockwise from +x, between -π and π.
inline float polarAngle(Vec2 v) {
    return float(portable::atan2(v.y, v.x));
}

/// A rotation followed by a translation.
struct Transform {
    Vec2 origin;
    float cos = 1;
    float sin = 0;

    Transform() = default;
    Transform(Vec2 position, float angle) : Transform(position, portable::sinCos(angle)) {}
    Transform(Vec2 position, portable::SinCos turn) : origin(position), cos{float(turn.cos)}, sin{float(turn.sin)} {}

    Vec2 rotate(Vec2 v) const { return {cos * v.x - sin * v.y, sin * v.x + cos * v.y}; }
    Vec2 unrotate(Vec2 v) const { return {cos * v.x + sin * v.y, cos * v.y - sin * v.x}; }
    Vec2 toWorld(Vec2 local) const { return origin + rotate(local); }
    Vec2 toLocal(Vec2 world) const { return unrotate(world - origin); }
};

/// A place and a direction.
struct Pose {
    Vec2 position;
    float angle = 0;

    bool operator==(const Pose&) const = default;
    /// The pose that is given within this one's frame.
    Pose operator*(const Pose& local) const {
        return {Transform(position, angle).toWorld(local.position), angle + local.angle};
    }
    Pose inverse() const { return {Transform(position, angle).toLocal({}), -angle}; }
};

inline Vec2 rotated(Vec2 v, float angle) {
    return Transform({}, angle).rotate(v);
}

/// An axis-aligned rectangle, empty until something is added.
struct Bounds {
    Vec2 low{std::numeric_limits<float>::max(), std::numeric_limits<float>::max()};
    Vec2 high{std::numeric_limits<float>::lowest(), std::numeric_limits<float>::lowest()};

    static Bounds around(Vec2 point, float radius) {
        return {point - Vec2{radius, radius}, point + Vec2{radius, radius}};
    }
    static Bounds between(Vec2 a, Vec2 b) {
        return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
    }

    static Bounds of(auto&& points) {
        Bounds bounds;
        for (const Vec2 point : points)
            bounds.add(point);
        return bounds;
    }

    bool operator==(const Bounds&) const = default;
    Bounds operator+(Vec2 shift) const { return {low + shift, high + shift}; }
    bool isEmpty() const { return low.x > high.x; }
    Vec2 center() const { return (low + high) / 2; }
    Vec2 size() const { return high - low; }
    bool contains(Vec2 p) const { return low.x <= p.x && p.x <= high.x && low.y <= p.y && p.y <= high.y; }
    bool overlaps(const Bounds& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
    }
    void add(Vec2 point, float radius = 0) {
        low = {std::min(low.x, point.x - radius), std::min(low.y, point.y - radius)};
        high = {std::max(high.x, point.x + radius), std::max(high.y, point.y + radius)};
    }
    void add(const Bounds& other) {
        if (!other.isEmpty()) {
            add(other.low);
            add(other.high);
        }
    }
};

/// The least of 1, 2 or 5 times a power of ten that is not below the value.
inline double roundedUp(double value) {
    const double decade = portable::pow(10, std::floor(portable::log10(value)));
    const double rest = value / decade - 1e-6;
    return decade * (rest <= 1 ? 1 : rest <= 2 ? 2 : rest <= 5 ? 5 : 10);
}

/// Without the rounding error that a sum of round numbers has: 0.3 for 0.30000001.
inline float tidied(float metres) {
    const double rounded = std::round(metres * 1e4) / 1e4;
    return std::abs(rounded - metres) < 4e-6 ? float(rounded) + 0.0F : metres;
}
inline Vec2 tidied(Vec2 point) {
    return {tidied(point.x), tidied(point.y)};
}

} // namespace topple
