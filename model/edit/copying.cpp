#include "model/edit/copying.h"

#include "model/scene/structure.h"

#include <unordered_map>
#include <unordered_set>

namespace topple {
namespace {

/// Hands out collision groups that the scene does not use.
class FreshGroups {
public:
    explicit FreshGroups(const Scene& scene) {
        for (const Body& body : scene.bodies) {
            for (const Shape& shape : body.shapes)
                used_.insert(std::abs(std::int64_t(shape.group)));
        }
    }

    /// Shapes that shared a group share a new one of the same sign.
    void renew(Scene& part) {
        std::unordered_map<std::int32_t, std::int32_t> renewed{{0, 0}};
        const Table<Body> bodies = part.bodies;
        for (Body body : bodies) {
            for (Shape& shape : body.shapes) {
                if (!renewed.contains(shape.group))
                    renewed[shape.group] = shape.group < 0 ? -take() : take();
                shape.group = renewed[shape.group];
            }
            part.bodies.put(std::move(body));
        }
    }

private:
    std::int32_t take() {
        while (used_.contains(++last_)) {
        }
        return last_;
    }

    std::unordered_set<std::int64_t> used_;
    std::int32_t last_ = 0;
};

Selected everythingIn(const Scene& scene) {
    Selected all;
    for (const Body& body : scene.bodies)
        all.bodies.insert(body.id);
    for (const Joint& joint : scene.joints)
        all.joints.insert(joint.id);
    return all;
}

/// Adds the items as the mapping leaves them. A joint's end on a body that is not among them stays on that body.
void addMappedCopy(Draft& draft, const Scene& source, const Selected& items, const Mapping& mapping, Selected& added) {
    Draft mapped(source, nullptr);
    applyMapping(mapped, items, mapping);

    std::unordered_map<BodyId, BodyId> bodyIds;
    for (Body body : mapped.scene.bodies) {
        if (!items.bodies.contains(body.id))
            continue;
        if (body.type == BodyType::Dynamic) // Its default colour follows from the id, which changes.
            body.color = displayColor(body);
        added.bodies.insert(bodyIds[body.id] = draft.add(body));
    }
    const auto renamed = [&](BodyId id) { return bodyIds.contains(id) ? bodyIds[id] : id; };
    std::unordered_map<JointId, JointId> jointIds;
    for (Joint joint : mapped.scene.joints) {
        if (joint.type == JointType::Gear || !items.joints.contains(joint.id))
            continue;
        joint.bodyA = renamed(joint.bodyA);
        joint.bodyB = renamed(joint.bodyB);
        jointIds[joint.id] = draft.add(joint);
    }
    for (Joint gear : mapped.scene.joints) {
        if (gear.type != JointType::Gear || !jointIds.contains(gear.joint1) || !jointIds.contains(gear.joint2))
            continue;
        gear.joint1 = jointIds[gear.joint1];
        gear.joint2 = jointIds[gear.joint2];
        draft.add(std::move(gear));
    }
}

bool hasRoomFor(Draft& draft, std::size_t bodies) {
    const bool fits = draft.scene.bodies.size() + bodies <= kMaxBodies;
    if (!fits)
        draft.refuse(QObject::tr("a scene may have at most 250,000 bodies"));
    return fits;
}

} // namespace

Scene copyOf(const Draft& draft, const std::set<BodyId>& bodies) {
    const Scene part = excerpt(draft.scene, std::vector(bodies.begin(), bodies.end()));
    // Built anew, so that walking it does not cross the gaps of all that was left out.
    Scene copy{.world = part.world, .layers = part.layers};
    for (Body body : part.bodies) {
        body.start = draft.motionOf(body.id);
        copy.bodies.put(std::move(body));
    }
    for (const Joint& joint : part.joints)
        copy.joints.put(joint);
    return copy;
}

Selected paste(Draft& draft, const Scene& part, std::span<const Vec2> shifts) {
    Selected added;
    if (!hasRoomFor(draft, part.bodies.size() * shifts.size()))
        return added;
    draft.scene.layers += part.layers.mid(draft.scene.layers.size());
    FreshGroups groups(draft.scene);
    const Selected all = everythingIn(part);
    for (const Vec2 shift : shifts) {
        Scene copy = part;
        groups.renew(copy);
        addMappedCopy(draft, copy, all, {.shift = shift}, added);
    }
    return added;
}

Selected makeArray(Draft& draft, const std::set<BodyId>& bodies, int columns, int rows, Vec2 spacing) {
    if (bodies.empty() || columns < 1 || rows < 1 || !hasRoomFor(draft, std::size_t(columns) * rows - 1))
        return {};
    Points shifts;
    for (int cell = 1; cell < columns * rows; ++cell) {
        const auto [row, column] = std::div(cell, columns);
        shifts.push_back({float(column) * spacing.x, float(row) * spacing.y});
    }
    return paste(draft, copyOf(draft, bodies), shifts);
}

Selected addMirrorImage(Draft& draft, const std::set<BodyId>& bodies) {
    Selected limb{.bodies = bodies};
    std::set<BodyId> trunk;
    for (const Joint& joint : draft.scene.joints) {
        if (bodies.contains(joint.bodyA) || bodies.contains(joint.bodyB)) {
            limb.joints.insert(joint.id);
            trunk.insert({joint.bodyA, joint.bodyB});
        }
    }
    std::erase_if(trunk, [&](BodyId id) { return id == kWorld || bodies.contains(id); });
    const Vec2 pivot = trunk.empty() ? boundsOf(draft, bodies).high : boundsOf(draft, trunk).center();

    std::set<BodyId> involved = bodies;
    involved.insert(trunk.begin(), trunk.end());
    Scene source = copyOf(draft, involved);
    if (trunk.empty())
        FreshGroups(draft.scene).renew(source);
    Selected added;
    addMappedCopy(draft, source, limb, {.pivot = pivot, .factors = {-1, 1}}, added);
    return added;
}

} // namespace topple
