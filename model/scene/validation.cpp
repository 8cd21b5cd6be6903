#include "model/scene/validation.h"

#include "model/scene/convex_pieces.h"
#include "model/scene/geometry.h"
#include "model/scene/properties.h"

#include <QObject>

namespace topple {
namespace {

template <class Item>
Problems rangeProblems(const Item& item) {
    Problems problems;
    for (const Property<Item>& property : propertiesOf<Item>()) {
        if (!property.appliesTo(item))
            continue;
        if (const QString cause = property.refusal(property.get(item)); !cause.isEmpty())
            problems.push_back({property.name(), cause});
    }
    return problems;
}

QString polygonFault(const Points& points) {
    if (points.size() < 3)
        return QObject::tr("a polygon needs at least 3 points");
    if (points.size() > kMaxPolygonPoints)
        return QObject::tr("a polygon may have at most %1 points").arg(kMaxPolygonPoints);
    if (!convexPieces(points).empty())
        return {};
    const Points outline = cleanOutline(points);
    if (outline.empty())
        return QObject::tr("the polygon has no area: its points lie on one line, or within millimetres of it");
    if (crossesItself(outline))
        return QObject::tr("the polygon's outline crosses itself");
    return QObject::tr("the polygon's outline folds back on itself, or is too thin to simulate");
}

QString chainFault(const Shape& shape) {
    if (shape.points.size() > kMaxChainPoints)
        return QObject::tr("a chain may have at most %1 points").arg(kMaxChainPoints);
    const std::size_t needed = shape.loop ? 3 : 2;
    if (withoutDoubledPoints(shape.points, shape.loop).size() < needed)
        return QObject::tr("this chain needs at least %1 points that are 6 mm or more apart").arg(needed);
    return {};
}

void addGearProblems(const Joint& gear, const Scene& scene, Problems& problems) {
    for (const auto& [key, id] : {std::pair{"joint1", gear.joint1}, std::pair{"joint2", gear.joint2}}) {
        const Joint* joint = scene.joints.find(id);
        if (!joint)
            problems.push_back({key, QObject::tr("there is no joint %1").arg(number(id))});
        else if (joint->type != JointType::Revolute && joint->type != JointType::Prismatic)
            problems.push_back(
                {key, QObject::tr("a gear links revolute or prismatic joints, but joint %1 is of type %2")
                          .arg(number(id))
                          .arg(nameOf(joint->type))});
    }
    if (gear.joint1 == gear.joint2)
        problems.push_back({"joint2", QObject::tr("a gear needs two different joints")});
}

void addWithin(Problems& all, const QString& prefix, const Problems& found) {
    for (const Problem& problem : found)
        all.push_back({prefix + problem.place, problem.cause});
}

/// Whether the patch may have pulled something from under a joint that it does not touch.
bool mayLeaveDanglingJoints(const Patch& patch) {
    return std::ranges::any_of(patch.bodies, [](const auto& change) { return !change.after; }) ||
           std::ranges::any_of(patch.joints, [](const auto& change) {
               return change.before && (!change.after || change.after->type != change.before->type);
           });
}

} // namespace

Problems problemsOf(const World& world) {
    return rangeProblems(world);
}

Problems problemsOf(const Motion& motion) {
    return rangeProblems(motion);
}

Problems problemsOf(const Shape& shape) {
    Problems problems = rangeProblems(shape);
    if (!problems.empty())
        return problems;
    const QString fault = shape.type == ShapeType::Polygon ? polygonFault(shape.points)
                          : shape.type == ShapeType::Chain ? chainFault(shape)
                                                           : QString();
    if (!fault.isEmpty())
        problems.push_back({"points", fault});
    return problems;
}

Problems problemsOf(const Body& body) {
    Problems problems = rangeProblems(body);
    for (std::size_t i = 0; i < body.shapes.size(); ++i) {
        if (const Problems found = problemsOf(body.shapes[i]); !found.empty())
            addWithin(problems, QString("shapes[%1].").arg(i), found);
    }
    return problems;
}

Problems problemsOf(const Joint& joint, const Scene& scene) {
    Problems problems = rangeProblems(joint);
    if (joint.type == JointType::Gear) {
        addGearProblems(joint, scene, problems);
        return problems;
    }
    for (const auto& [key, id] : {std::pair{"bodyA", joint.bodyA}, std::pair{"bodyB", joint.bodyB}}) {
        if (id != kWorld && !scene.bodies.contains(id))
            problems.push_back({key, QObject::tr("there is no body %1").arg(number(id))});
    }
    if (joint.bodyA == joint.bodyB)
        problems.push_back({"bodyB", QObject::tr("a joint needs two different bodies, or a body and the world")});
    if (joint.lowerLimit > joint.upperLimit && findProperty(joint, "lowerLimit"))
        problems.push_back({"lowerLimit", QObject::tr("the lower limit must not be above the upper limit")});
    if (joint.type == JointType::Distance && joint.minLength > joint.maxLength)
        problems.push_back({"minLength", QObject::tr("the shortest length must not be above the longest")});
    return problems;
}

Problems problemsOf(const Scene& scene, const Patch& patch) {
    if (scene.bodies.size() > kMaxBodies)
        return {{{}, QObject::tr("a scene may have at most 250,000 bodies")}};
    if (scene.joints.size() > kMaxJoints)
        return {{{}, QObject::tr("a scene may have at most 500,000 joints")}};
    Problems problems;
    if (scene.layers.size() > kLayerCount)
        problems.push_back({"layers", QObject::tr("a scene may have at most 32 layers")});
    if (scene.view.plots.size() > kMaxPlots)
        problems.push_back({{}, QObject::tr("a scene may have at most %1 plots").arg(kMaxPlots)});
    if (patch.world)
        addWithin(problems, "world.", problemsOf(scene.world));
    const auto check = [&](const auto& item, const Problems& found) {
        if (!found.empty())
            addWithin(problems, describe(item) + ", ", found);
    };
    for (const Change<Body>& change : patch.bodies) {
        if (change.after)
            check(*change.after, problemsOf(*change.after));
    }
    if (mayLeaveDanglingJoints(patch)) {
        for (const Joint& joint : scene.joints)
            check(joint, problemsOf(joint, scene));
        return problems;
    }
    for (const Change<Joint>& change : patch.joints) {
        if (change.after)
            check(*change.after, problemsOf(*change.after, scene));
    }
    return problems;
}

Problems problemsOf(const Scene& scene) {
    return problemsOf(scene, patchBetween(Scene(), scene));
}

} // namespace topple
