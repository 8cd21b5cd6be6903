#include "model/scene/items/mass.h"

namespace topple {
namespace {

/// Double precision, and inertia about the centre: in floats about the origin, a small shape far out loses all of it.
struct MassMoments {
    double mass = 0;
    double x = 0;
    double y = 0;
    double inertia = 0;

    void add(const MassMoments& other, double density) {
        const double added = other.mass * density;
        if (added <= 0)
            return;
        const double total = mass + added;
        const double dx = other.x - x;
        const double dy = other.y - y;
        inertia += other.inertia * density + (dx * dx + dy * dy) * mass * added / total;
        x += dx * added / total;
        y += dy * added / total;
        mass = total;
    }
};

MassMoments outlineMoments(const Points& points) {
    if (points.size() < 3)
        return {};
    const double originX = points[0].x;
    const double originY = points[0].y;
    MassMoments sum;
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        const double ax = points[i].x - originX;
        const double ay = points[i].y - originY;
        const double bx = points[i + 1].x - originX;
        const double by = points[i + 1].y - originY;
        const double area = (ax * by - ay * bx) / 2;
        sum.mass += area;
        sum.x += area * (ax + bx) / 3;
        sum.y += area * (ay + by) / 3;
        sum.inertia += area * (ax * ax + ax * bx + bx * bx + ay * ay + ay * by + by * by) / 6;
    }
    if (sum.mass == 0)
        return {};
    const double x = sum.x / sum.mass;
    const double y = sum.y / sum.mass;
    return {std::abs(sum.mass), originX + x, originY + y, std::abs(sum.inertia - sum.mass * (x * x + y * y))};
}

/// The shape's area and moments, at a density of 1.
MassMoments shapeMoments(const Shape& shape) {
    const double radius = shape.radius;
    const double disc = std::numbers::pi * radius * radius;
    const auto centred = [&](double area, double inertia) {
        return MassMoments{area, shape.center.x, shape.center.y, inertia};
    };
    const auto boxInertia = [](double w, double h) { return w * h * (w * w + h * h) / 12; };
    switch (shape.type) {
    case ShapeType::Circle:
        return centred(disc, disc * radius * radius * std::array{0.5, 1.0, 0.4, 2.0 / 3}[std::size_t(shape.form)]);
    case ShapeType::Box: return centred(double(shape.width) * shape.height, boxInertia(shape.width, shape.height));
    case ShapeType::Capsule: {
        const double half = shape.length / 2.0;
        const double capCentroid = 4 * radius / (3 * std::numbers::pi);
        const double caps = disc * (radius * radius / 2 + half * half + 2 * half * capCentroid);
        return centred(disc + 2 * radius * shape.length, caps + boxInertia(shape.length, 2 * radius));
    }
    case ShapeType::Polygon: return outlineMoments(shape.points);
    case ShapeType::Chain: break;
    }
    return {};
}

MassMoments bodyMoments(const Body& body, bool uniform) {
    MassMoments sum;
    for (const Shape& shape : body.shapes)
        sum.add(shapeMoments(shape), uniform ? 1 : shape.density);
    return sum;
}

double reducedMass(float a, float b) {
    return a > 0 && b > 0 ? double(a) * b / (double(a) + b) : a + b;
}

} // namespace

float areaOf(const Shape& shape) {
    return float(shapeMoments(shape).mass);
}

MassData massOf(const Body& body) {
    if (body.type != BodyType::Dynamic)
        return {};
    MassMoments total = bodyMoments(body, false);
    const double mass = body.mass ? *body.mass : total.mass > 0 ? total.mass : 1;
    if (total.mass == 0)
        total = bodyMoments(body, true);
    const double inertia = total.mass > 0 ? total.inertia * mass / total.mass : 0;
    return {float(mass), body.massCenter.value_or(Vec2{float(total.x), float(total.y)}),
            body.inertia.value_or(float(inertia))};
}

bool isMassless(const Body& body) {
    return body.type == BodyType::Dynamic && !body.mass && bodyMoments(body, false).mass == 0;
}

Spring springOf(float hertz, float dampingRatio, float massA, float massB) {
    const double mass = reducedMass(massA, massB);
    const double omega = 2 * std::numbers::pi * hertz;
    return {float(mass * omega * omega), float(2 * mass * dampingRatio * omega)};
}

Spring springOf(const Joint& joint, float massA, float massB) {
    Spring spring = springOf(joint.frequency, joint.dampingRatio, massA, massB);
    if (joint.stiffness > 0)
        spring = {joint.stiffness,
                  float(2 * joint.dampingRatio * std::sqrt(joint.stiffness * reducedMass(massA, massB)))};
    if (joint.isSpring())
        spring.damping += joint.damping;
    return spring;
}

Joint withFrequency(Joint joint, float massA, float massB) {
    const Spring spring = springOf(joint, massA, massB);
    const double mass = reducedMass(massA, massB);
    if ((joint.stiffness > 0 || joint.damping > 0) && spring.stiffness > 0) {
        const double omega = mass > 0 ? std::sqrt(spring.stiffness / mass) : 1;
        joint.frequency = float(omega / (2 * std::numbers::pi));
        joint.dampingRatio = float(spring.damping * omega / (2 * spring.stiffness));
    }
    joint.stiffness = joint.damping = 0;
    return joint;
}

float sprungMassOf(const Joint& joint, const Body* body) {
    const MassData mass = body ? massOf(*body) : MassData{};
    return joint.type != JointType::Weld ? mass.mass : body && body->fixedRotation ? 0 : mass.inertia;
}

float minExtentOf(const Shape& shape) {
    switch (shape.type) {
    case ShapeType::Circle:
    case ShapeType::Capsule: return shape.radius;
    case ShapeType::Box: return std::min(shape.width, shape.height) / 2;
    case ShapeType::Chain: return 0;
    case ShapeType::Polygon: break;
    }
    float perimeter = 0;
    for (std::size_t i = 0; i < shape.points.size(); ++i)
        perimeter += distance(shape.points[i], shape.points[(i + 1) % shape.points.size()]);
    return 2 * areaOf(shape) / perimeter;
}

float minExtentOf(const Body& body) {
    float minExtent = 0;
    for (const Shape& shape : body.shapes)
        minExtent = std::max(minExtent, minExtentOf(shape));
    return minExtent;
}

} // namespace topple
