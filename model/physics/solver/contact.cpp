#include "model/physics/solver/contact.h"

namespace topple::solver {
namespace {

void addImpulse(Contact::Line& line, Vec direction, double impulse, Mover& a, Mover& b) {
    line.impulse += impulse;
    a.push(direction * -impulse, -impulse * line.leverA);
    b.push(direction * impulse, impulse * line.leverB);
}

double giveBetween(const Contact::Line& one, const Contact::Line& other, const Mover& a, const Mover& b) {
    return a.invMass + b.invMass + a.invInertia * one.leverA * other.leverA + b.invInertia * one.leverB * other.leverB;
}

/// The impulses, neither negative, that give at least the wanted speeds, and exactly those where they push.
std::array<double, 2> impulsesFor(double wanted0, double wanted1, double give0, double give1, double coupling) {
    const double both0 = give1 * wanted0 - coupling * wanted1;
    const double both1 = give0 * wanted1 - coupling * wanted0;
    if (both0 >= 0 && both1 >= 0) {
        const double scale = 1 / (give0 * give1 - coupling * coupling);
        return {both0 * scale, both1 * scale};
    }
    if (wanted0 > 0 && both1 < 0)
        return {wanted0 / give0, 0};
    return {0, wanted1 > 0 ? wanted1 / give1 : 0};
}

} // namespace

void Contact::setPoints(const Manifold& manifold, const Mover& moverA, const Mover& moverB, const Contact* old) {
    normal = manifold.normal;
    count = manifold.count;
    for (int i = 0; i < count; ++i) {
        const Manifold::Point& found = manifold.points[i];
        const auto lineAlong = [&](Vec direction) {
            Line line{found.armA.cross(direction), found.armB.cross(direction)};
            line.give = giveBetween(line, line, moverA, moverB);
            return line;
        };
        allPoints[i] = {lineAlong(normal), lineAlong(normal.left()), found.gap};
    }
    if (!old || count == 0 || old->normal.dot(normal) < 0.8)
        return;
    for (const Point& past : old->points()) {
        const auto offset = [&](const Point& point) { return std::abs(point.normal.leverB - past.normal.leverB); };
        Point& heir = allPoints[count == 2 && offset(allPoints[1]) < offset(allPoints[0])];
        heir.normal.force += past.normal.force;
        heir.friction.force += past.friction.force;
    }
}

double Contact::pushApart(const Aim& aim, Mover& moverA, Mover& moverB) {
    const auto lackOf = [&](int i) {
        const Line& line = allPoints[i].normal;
        return aim.speed[i] - partingSpeed(allPoints[i], moverA, moverB) - aim.softness[i] * line.give * line.impulse;
    };
    Line& first = allPoints[0].normal;
    if (count == 1) {
        const double added = std::max(lackOf(0) / (first.give * (1 + aim.softness[0])), -first.impulse);
        addImpulse(first, normal, added, moverA, moverB);
        return std::abs(added) * first.give;
    }
    // Both at once, so that what lands flat gets no spin. The excess keeps two points that are one solvable.
    constexpr double kExcess = 1e-6;
    Line& second = allPoints[1].normal;
    const double give0 = first.give * (1 + kExcess + aim.softness[0]);
    const double give1 = second.give * (1 + kExcess + aim.softness[1]);
    const double coupling = giveBetween(first, second, moverA, moverB);
    const auto [total0, total1] =
        impulsesFor(lackOf(0) + give0 * first.impulse + coupling * second.impulse,
                    lackOf(1) + give1 * second.impulse + coupling * first.impulse, give0, give1, coupling);
    const double added0 = total0 - first.impulse;
    const double added1 = total1 - second.impulse;
    addImpulse(first, normal, added0, moverA, moverB);
    addImpulse(second, normal, added1, moverA, moverB);
    return std::max(std::abs(added0) * give0, std::abs(added1) * give1);
}

double Contact::grip(Mover& moverA, Mover& moverB) {
    double most = 0;
    for (Point& point : points()) {
        Line& line = point.friction;
        const double limit = friction * std::max(point.normal.impulse, 0.0);
        if (limit == 0 && line.impulse == 0)
            continue;
        const double wanted =
            line.impulse - (speedAlong(normal.left(), line, moverA, moverB) + surfaceSpeed) / line.give;
        const double added = std::clamp(wanted, -limit, limit) - line.impulse;
        addImpulse(line, normal.left(), added, moverA, moverB);
        most = std::max(most, std::abs(added) * line.give);
    }
    return most;
}

void Contact::guess(const Tick& tick, Mover& moverA, Mover& moverB) {
    for (Point& point : points()) {
        if (point.normal.force > 0) {
            addImpulse(point.normal, normal, point.normal.force * tick.seconds / 2, moverA, moverB);
            addImpulse(point.friction, normal.left(), point.friction.force * tick.seconds / 2, moverA, moverB);
        }
    }
}

void Contact::solve(Phase phase, const Tick& tick, Mover& moverA, Mover& moverB) {
    if (count == 0)
        return;
    const double rate = 1 / tick.seconds;
    Aim aim;
    for (int i = 0; i < count; ++i) {
        const Point& point = allPoints[i];
        if (point.gap > 0) {
            aim.speed[i] = -point.gap * rate;
        } else if (phase == Phase::BeforeDrift) {
            // An overlap is undone gently, at a speed on top of what the load takes.
            const double gently = std::min(30.0 * minExtent, 3.0);
            const double yielding = kSoftness * point.normal.give * point.normal.force * tick.seconds / 2;
            aim.speed[i] = std::min(-kSoftCorrection * point.gap * rate, gently + yielding);
            aim.softness[i] = kSoftness;
        }
    }
    pushApart(aim, moverA, moverB);
    grip(moverA, moverB);
}

void Contact::enterIn(ForceLedger& ledger, const Movers& movers) const {
    for (const Point& point : points())
        ledger.addContact(movers[a].body->id, movers[b].body->id, normal, point.normal.impulse, point.friction.impulse);
}

} // namespace topple::solver
