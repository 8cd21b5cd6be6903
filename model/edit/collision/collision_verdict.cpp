#include "model/edit/collision/collision_verdict.h"

#include "model/edit/collision/collision_rules.h"

#include <set>

namespace topple {
namespace {

QString spokenName(const Body& body) {
    return body.name.isEmpty() ? describe(body) : QString("“%1”").arg(body.name.left(40));
}

QString spokenLayers(const Scene& scene, std::uint32_t category) {
    QStringList names;
    for (int layer = 0; layer < kLayerCount; ++layer) {
        if ((category >> layer) & 1U)
            names << QString("“%1”").arg(layerName(scene, layer));
    }
    return names.join(", ");
}

/// Why the bodies never collide whatever their shapes, or an empty string.
QString bodyLevelObstacle(const Scene& scene, const Body& first, const Body& second) {
    for (const Body* body : {&first, &second}) {
        if (!body->enabled)
            return QObject::tr("%1 is disabled").arg(spokenName(*body));
        if (body->shapes.empty())
            return QObject::tr("%1 has no shapes").arg(spokenName(*body));
    }
    if (first.type != BodyType::Dynamic && second.type != BodyType::Dynamic)
        return QObject::tr("neither is dynamic");
    for (const Joint& joint : scene.joints) {
        const auto [a, b] = scene.bodiesOf(joint);
        if (!joint.collideConnected && std::minmax(a, b) == std::minmax(first.id, second.id))
            return QObject::tr("%1 joins them, and its “Bodies collide” is off").arg(describe(joint));
    }
    return {};
}

/// One shape for each way of colliding, so that bodies of many shapes give few pairs.
std::vector<const Shape*> shapesThatCollideDifferently(const Body& body) {
    std::set<std::tuple<bool, bool, std::uint32_t, std::uint32_t, std::int32_t>> seen;
    std::vector<const Shape*> shapes;
    for (const Shape& shape : body.shapes) {
        if (seen.emplace(shape.sensor, shape.type == ShapeType::Chain, shape.category, shape.mask, shape.group).second)
            shapes.push_back(&shape);
    }
    return shapes;
}

bool shapesPush(const Shape& a, const Shape& b) {
    return !a.sensor && !b.sensor && (a.type != ShapeType::Chain || b.type != ShapeType::Chain) && filtersCollide(a, b);
}

QString shapePairReason(const Scene& scene, const Body& first, const Shape& a, const Body& second, const Shape& b) {
    if (a.sensor || b.sensor)
        return QObject::tr("%1 is a sensor, which overlaps without pushing").arg(spokenName(a.sensor ? first : second));
    if (a.type == ShapeType::Chain && b.type == ShapeType::Chain)
        return QObject::tr("both are chains, and a chain only hits solid shapes");
    if (a.group == b.group && a.group != 0) {
        return (a.group < 0 ? QObject::tr("both are in group %1, and members of a negative group ignore each other")
                            : QObject::tr("both are in group %1, and members of a positive group always collide"))
            .arg(a.group);
    }
    if (a.category == 0 || b.category == 0)
        return QObject::tr("%1 is on no layer").arg(spokenName(a.category == 0 ? first : second));
    const QString misses = QObject::tr("%1 does not hit layer %2, which %3 is on");
    if ((a.mask & b.category) == 0)
        return misses.arg(spokenName(first), spokenLayers(scene, b.category), spokenName(second));
    if ((b.mask & a.category) == 0)
        return misses.arg(spokenName(second), spokenLayers(scene, a.category), spokenName(first));
    if (a.category == b.category)
        return QObject::tr("both are on layer %1, which hits itself").arg(spokenLayers(scene, a.category & a.mask));
    return QObject::tr("layers %1 and %2 hit each other")
        .arg(spokenLayers(scene, a.category & b.mask), spokenLayers(scene, b.category & a.mask));
}

/// "0.6", or "0.3 to 0.6" for bodies of several materials.
QString rangeBetween(const Body& first, const Body& second, float Shape::* material,
                     float (*mix)(const Shape&, const Shape&)) {
    const auto extremesOf = [material](const Body& body) {
        std::vector<const Shape*> solid;
        for (const Shape& shape : body.shapes) {
            if (!shape.sensor)
                solid.push_back(&shape);
        }
        return std::ranges::minmax(solid, {}, material);
    };
    const auto a = extremesOf(first);
    const auto b = extremesOf(second);
    const QString least = QString::number(mix(*a.min, *b.min), 'g', 3);
    const QString most = QString::number(mix(*a.max, *b.max), 'g', 3);
    return least == most ? least : QObject::tr("%1 to %2").arg(least, most);
}

} // namespace

QString materialsBetween(const Body& first, const Body& second) {
    return QObject::tr("Between them, friction is %1 and restitution %2.")
        .arg(rangeBetween(first, second, &Shape::friction, frictionBetween),
             rangeBetween(first, second, &Shape::restitution, restitutionBetween));
}

CollisionVerdict collisionVerdict(const Scene& scene, const Body& first, const Body& second) {
    const QString never = QObject::tr("They do not collide: %1.");
    if (const QString obstacle = bodyLevelObstacle(scene, first, second); !obstacle.isEmpty())
        return {false, never.arg(obstacle)};

    QString why;
    QStringList whyNot;
    const std::vector<const Shape*> others = shapesThatCollideDifferently(second);
    for (const Shape* a : shapesThatCollideDifferently(first)) {
        for (const Shape* b : others) {
            if (shapesPush(*a, *b)) {
                if (why.isEmpty())
                    why = shapePairReason(scene, first, *a, second, *b);
            } else if (whyNot.size() < 3) {
                whyNot << shapePairReason(scene, first, *a, second, *b);
            }
        }
    }
    whyNot.removeDuplicates();
    if (why.isEmpty())
        return {false, never.arg(whyNot.join("; "))};
    if (whyNot.isEmpty())
        return {true, QObject::tr("They collide: %1.").arg(why)};
    return {true, QObject::tr("Some of their shapes collide: %1. For others, %2.").arg(why, whyNot.first())};
}

} // namespace topple
