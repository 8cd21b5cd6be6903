#include "model/fields/contact_fields.h"

#include "model/fields/own_fields.h"

namespace topple {
namespace {

/// The sum over the contacts of a body, or of a pair's body B with its body A.
Vec2 contactForceOn(ItemRef item, const FieldSource& source, bool isFriction) {
    const Pair* pair = item.kind == kKindOf<Pair> ? source.design.find<Pair>(item) : nullptr;
    const BodyId body = pair ? pair->bodyB : item.body();
    if (!source.now.contactForces || source.when == When::Start || !source.now.scene.contains(body))
        return {kNotMeasured, kNotMeasured};
    Vec2 sum;
    for (const ContactPoint& point : *source.now.contactForces) {
        if ((point.a == body || point.b == body) && (!pair || point.a == pair->bodyA || point.b == pair->bodyA))
            sum += (isFriction ? perpendicular(point.normal) * point.friction : point.normal * point.force) *
                   (point.b == body ? 1 : -1);
    }
    return sum;
}

void addForceFields(Fields& fields, ItemKind kind, const std::string& key, const std::string& label, bool isFriction) {
    const PropertyInfo info{.unit = Unit::Newton,
                            .help = "The sum over its contacts, in a scene of up to 500 bodies",
                            .section = kReadingsSection};
    const auto add = [&](const std::string& axis, float (*part)(Vec2)) {
        const auto read = [=](const FieldSource& source, ItemRef item) {
            return Value(part(contactForceOn(item, source, isFriction)));
        };
        fields.push_back(
            {kind, axis.empty() ? key : key + '.' + axis, trimmed(label + ' ' + axis), {info}, true, read});
    };
    add("", [](Vec2 force) { return length(force); });
    if (kind == ItemKind::Body) {
        add("x", [](Vec2 force) { return force.x; });
        add("y", [](Vec2 force) { return force.y; });
    }
}

} // namespace

void addContactFields(Fields& ofBodies, Fields& ofPairs) {
    for (const auto& [fields, kind] : {std::pair{&ofBodies, ItemKind::Body}, {&ofPairs, kKindOf<Pair>}}) {
        addForceFields(*fields, kind, "normalForce", "Normal force", false);
        addForceFields(*fields, kind, "frictionForce", "Friction force", true);
    }
}

} // namespace topple
