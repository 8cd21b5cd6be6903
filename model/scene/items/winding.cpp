#include "model/scene/items/winding.h"

#include "model/core/portable_math.h"

namespace topple {
namespace {

struct Tangent {
    double x = 0;
    double y = 0;
    double length = 0;
};

Tangent tangentTowards(double x, double y, double radius) {
    constexpr double kShortest = 1e-4; // A load at the rim, or inside it, still gives a direction.
    const double length = std::sqrt(std::max(x * x + y * y - radius * radius, kShortest * kShortest));
    const double alongX = length * x + radius * y;
    const double alongY = length * y - radius * x;
    const double size = std::sqrt(alongX * alongX + alongY * alongY);
    return size > 0 ? Tangent{alongX / size, alongY / size, length} : Tangent{0, -1, length};
}

} // namespace

// With the signed radius r, the free length t and direction φ, and the wheel's angle θ, the string is t + r (θ - φ)
// long.
Winding::Winding(const Joint& joint, const Motion& startA, const Motion& startB, double angleA,
                 std::array<double, 2> offset) {
    const Vec2 first = startB.transform().toWorld(joint.anchorB) - startA.transform().toWorld(joint.anchorA);
    const Tangent start = tangentTowards(first.x, first.y, joint.windRadius);
    const Tangent now = tangentTowards(offset[0], offset[1], joint.windRadius);
    const double swing = portable::atan2(start.x * now.y - start.y * now.x, start.x * now.x + start.y * now.y);
    direction = {now.x, now.y};
    freeLength = now.length;
    stretch = now.length - start.length + joint.windRadius * (angleA - startA.angle - swing);
}

} // namespace topple
