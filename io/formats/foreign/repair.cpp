#include "io/formats/foreign/repair.h"

#include "model/scene/scene.h"

namespace topple {
namespace {

bool holdsFiniteNumbers(const Value& value) {
    const auto finite = [](Vec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); };
    if (const auto* number = std::get_if<float>(&value))
        return std::isfinite(*number);
    if (const auto* vector = std::get_if<Vec2>(&value))
        return finite(*vector);
    const auto* points = std::get_if<Points>(&value);
    return !points || std::ranges::all_of(*points, finite);
}

Value nearestAllowed(const PropertyInfo& property, const Value& value) {
    if (const auto* integer = std::get_if<std::int64_t>(&value))
        return std::clamp(*integer, std::int64_t(property.minimum), std::int64_t(property.maximum));
    if (const auto* number = std::get_if<float>(&value)) {
        const float clamped = std::clamp(*number, float(property.minimum), float(property.maximum));
        return clamped != 0 && std::abs(clamped) < float(property.smallest) ? float(property.smallest) : clamped;
    }
    return value;
}

/// Returns the first fault that is left, which is one of geometry, structure or motion.
template <class Item>
std::optional<Problem> clampSettings(Item& item, const std::string& place, Report& report) {
    std::optional<Problem> fault;
    for (const Property<Item>& property : propertiesOf<Item>()) {
        if (!property.appliesTo(item))
            continue;
        const Value value = property.get(item);
        const std::string refusal = property.refusal(value);
        if (refusal.empty())
            continue;
        if (!holdsFiniteNumbers(value))
            throw FileError(place, fmt::format("{} is not a finite number", property.name()));
        const Value allowed = nearestAllowed(property, value);
        if (property.effect == Effect::Settings && property.refusal(allowed).empty()) {
            property.set(item, allowed);
            report.add(place, fmt::format("{} was out of range, and has the nearest allowed value", property.name()));
        } else if (!fault) {
            fault = Problem{property.name(), refusal};
        }
    }
    return fault;
}

} // namespace

std::string placeOf(std::string_view list, std::size_t index) {
    return fmt::format("{}[{}]", list, index);
}

void setRepaired(Scene& scene, World world, Report& report) {
    if (const auto fault = clampSettings(world, "world", report))
        throw FileError(fault->place, fault->cause);
    scene.world = std::move(world);
}

bool addRepaired(Body& body, Shape shape, const std::string& place, Report& report) {
    clampSettings(shape, place, report);
    if (const Problems problems = problemsOf(shape); !problems.empty()) {
        report.add(place, fmt::format("the shape was left out ({})", problems.front().text()));
        return false;
    }
    body.shapes.push_back(std::move(shape));
    return true;
}

bool addRepaired(Scene& scene, Joint joint, const std::string& place, Report& report) {
    clampSettings(joint, place, report);
    if (joint.lowerLimit > joint.upperLimit) {
        std::swap(joint.lowerLimit, joint.upperLimit);
        report.add(place, "the lower limit was above the upper one; they were swapped");
    }
    if (const Problems problems = problemsOf(joint, scene); !problems.empty()) {
        report.add(place, fmt::format("the joint was left out ({})", problems.front().text()));
        return false;
    }
    scene.joints.put(std::move(joint));
    return true;
}

bool addRepaired(Scene& scene, Image image, float order, const std::string& place, Report& report) {
    if (ofKind<Image>(scene).size() == Traits<Image>::info.limit)
        throw FileError({}, Traits<Image>::info.limitText());
    if (const auto fault = clampSettings(image, place, report)) {
        report.add(place, fmt::format("the image was left out ({})", fault->text()));
        return false;
    }
    scene.metadata.set(ofKind<Image>(scene).add(std::move(image)),
                       {.order = std::isnan(order) ? 0 : std::clamp(order, -1e9F, 1e9F)});
    return true;
}

void addRepaired(Scene& scene, Body body, const std::string& place, Report& report) {
    if (const auto fault = clampSettings(body, place, report))
        throw FileError(place, fault->text());
    scene.bodies.put(std::move(body));
}

void checkCounts(std::size_t bodies, std::size_t joints) {
    if (bodies > kMaxBodies)
        throw FileError({}, "a scene may have at most 250,000 bodies");
    if (joints > kMaxJoints)
        throw FileError({}, "a scene may have at most 500,000 joints");
}

} // namespace topple
