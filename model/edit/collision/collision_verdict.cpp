#include "model/edit/collision/collision_verdict.h"

#include "model/core/text.h"
#include "model/edit/collision/collision_rules.h"

#include <set>

namespace topple {
namespace {

std::string spokenName(const Body& body) {
    return body.name.empty() ? describe(body) : fmt::format("“{}”", firstCharacters(body.name, 40));
}

std::string spokenLayers(const Scene& scene, std::uint32_t category) {
    Strings names;
    for (int layer = 0; layer < kLayerCount; ++layer) {
        if ((category >> layer) & 1U)
            names.push_back(fmt::format("“{}”", layerName(scene, layer)));
    }
    return joined(names, ", ");
}

/// Why the bodies never collide whatever their shapes, or an empty string.
std::string bodyLevelObstacle(const Scene& scene, const Body& first, const Body& second) {
    for (const Body* body : {&first, &second}) {
        if (!body->enabled)
            return fmt::format("{} is disabled", spokenName(*body));
        if (body->shapes.empty())
            return fmt::format("{} has no shapes", spokenName(*body));
    }
    if (first.type != BodyType::Dynamic && second.type != BodyType::Dynamic)
        return "neither is dynamic";
    for (const Joint& joint : scene.joints) {
        const auto [a, b] = scene.bodiesOf(joint);
        if (!joint.collideConnected && std::minmax(a, b) == std::minmax(first.id, second.id))
            return fmt::format("{} joins them, and its “Bodies collide” is off", describe(joint));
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

std::string shapePairReason(const Scene& scene, const Body& first, const Shape& a, const Body& second, const Shape& b) {
    if (a.sensor || b.sensor)
        return fmt::format("{} is a sensor, which overlaps without pushing", spokenName(a.sensor ? first : second));
    if (a.type == ShapeType::Chain && b.type == ShapeType::Chain)
        return "both are chains, and a chain only hits solid shapes";
    if (a.group == b.group && a.group != 0) {
        return fmt::format("both are in group {}, and members of a {}", a.group,
                           a.group < 0 ? "negative group ignore each other" : "positive group always collide");
    }
    if (a.category == 0 || b.category == 0)
        return fmt::format("{} is on no layer", spokenName(a.category == 0 ? first : second));
    constexpr std::string_view kMisses = "{} does not hit layer {}, which {} is on";
    if ((a.mask & b.category) == 0)
        return fmt::format(kMisses, spokenName(first), spokenLayers(scene, b.category), spokenName(second));
    if ((b.mask & a.category) == 0)
        return fmt::format(kMisses, spokenName(second), spokenLayers(scene, a.category), spokenName(first));
    if (a.category == b.category)
        return fmt::format("both are on layer {}, which hits itself", spokenLayers(scene, a.category & a.mask));
    return fmt::format("layers {} and {} hit each other", spokenLayers(scene, a.category & b.mask),
                       spokenLayers(scene, b.category & a.mask));
}

/// "0.6", or "0.3 to 0.6" for bodies of several materials.
std::string rangeBetween(const Body& first, const Body& second, float Shape::* material,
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
    const std::string least = numberText(mix(*a.min, *b.min), 3);
    const std::string most = numberText(mix(*a.max, *b.max), 3);
    return least == most ? least : fmt::format("{} to {}", least, most);
}

} // namespace

std::string materialsBetween(const Body& first, const Body& second) {
    return fmt::format("Between them, friction is {} and restitution {}.",
                       rangeBetween(first, second, &Shape::friction, frictionBetween),
                       rangeBetween(first, second, &Shape::restitution, restitutionBetween));
}

CollisionVerdict collisionVerdict(const Scene& scene, const Body& first, const Body& second) {
    constexpr std::string_view kNever = "They do not collide: {}.";
    if (const std::string obstacle = bodyLevelObstacle(scene, first, second); !obstacle.empty())
        return {false, fmt::format(kNever, obstacle)};

    std::string why;
    Strings whyNot;
    int misses = 0;
    const std::vector<const Shape*> others = shapesThatCollideDifferently(second);
    for (const Shape* a : shapesThatCollideDifferently(first)) {
        for (const Shape* b : others) {
            if (shapesPush(*a, *b)) {
                if (why.empty())
                    why = shapePairReason(scene, first, *a, second, *b);
            } else if (misses++ < 3) {
                if (std::string reason = shapePairReason(scene, first, *a, second, *b);
                    std::ranges::count(whyNot, reason) == 0)
                    whyNot.push_back(std::move(reason));
            }
        }
    }

    if (why.empty())
        return {false, fmt::format(kNever, joined(whyNot, "; "))};
    if (whyNot.empty())
        return {true, fmt::format("They collide: {}.", why)};
    return {true, fmt::format("Some of their shapes collide: {}. For others, {}.", why, whyNot.front())};
}

} // namespace topple
