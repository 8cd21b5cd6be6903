#include "model/edit/arrange/arranging.h"

#include "model/scene/items/shape_geometry.h"

namespace topple {
namespace {

Vec2 alignmentPoint(const Bounds& bounds, Alignment alignment) {
    switch (alignment) {
    case Alignment::Left: return {bounds.low.x, 0};
    case Alignment::Center: return {bounds.center().x, 0};
    case Alignment::Right: return {bounds.high.x, 0};
    case Alignment::Top: return {0, bounds.high.y};
    case Alignment::Middle: return {0, bounds.center().y};
    case Alignment::Bottom: break;
    }
    return {0, bounds.low.y};
}

Shape shapePlacedAt(Shape shape, Vec2 origin, float angle) {
    const Transform place(origin, angle);
    for (Points* points : {&shape.points, &shape.curve}) {
        for (Vec2& point : *points)
            point = place.toWorld(point);
    }
    if (shape.type != ShapeType::Polygon && shape.type != ShapeType::Chain)
        shape.center = place.toWorld(shape.center);
    if (shape.type == ShapeType::Box || shape.type == ShapeType::Capsule)
        shape.angle += angle;
    return shape;
}

} // namespace

void mirror(Draft& draft, const Selected& items, Flip flip) {
    if (const Bounds bounds = items.bodies.empty() ? boundsOf(draft, items) : boundsOf(draft, items.bodies);
        !bounds.isEmpty())
        applyMapping(draft, items,
                     {.pivot = bounds.center(), .factors = flip == Flip::LeftRight ? Vec2{-1, 1} : Vec2{1, -1}});
}

void align(Draft& draft, const std::set<BodyId>& bodies, Alignment alignment) {
    const Vec2 target = alignmentPoint(boundsOf(draft, bodies), alignment);
    for (const BodyId id : bodies) {
        const Selected one{.bodies = {id}};
        applyMapping(draft, one, {.shift = target - alignmentPoint(boundsOf(draft, one.bodies), alignment)});
    }
}

void moveOrigins(Draft& draft, const std::map<BodyId, Pose>& frames) {
    for (const auto& [id, frame] : frames) {
        const Pose start = draft.scene.startOf(id).pose() * frame;
        const Motion now = draft.motionOf(id);
        PartialMotion moved = PartialMotion::pose(now.pose() * frame);
        moved.awake = now.awake;
        draft.setMotion(id, moved);
        if (draft.scene.metadata.of(id).isLinked())
            draft.scene.metadata.change(id, [back = frame.inverse()](EditorMetadata& itemMetadata) {
                itemMetadata.prefab.pivot = back * itemMetadata.prefab.pivot;
            });
        draft.change(id, [&, back = frame.inverse()](Body& body) {
            std::tie(body.start.position, body.start.angle) = std::tie(start.position, start.angle);
            for (Shape& shape : body.shapes)
                shape = shapePlacedAt(shape, back.position, back.angle);
            if (body.massCenter)
                body.massCenter = (back * Pose{*body.massCenter}).position;
        });
    }
    changeRiders(draft, frames, [&](auto& item) { rehome(item, {}, carrierOf(item), frames.at(carrierOf(item))); });
    for (Joint joint : Table<Joint>(draft.scene.joints)) {
        for (const BodyId end : {joint.bodyA, joint.bodyB}) {
            if (const auto frame = frames.find(end); frame != frames.end())
                rehome(joint, end, {}, end, {frame->second.position, frame->second.angle});
        }
        draft.scene.joints.put(std::move(joint));
    }
}

void mergeBodies(Draft& draft, const std::set<BodyId>& bodies) {
    if (bodies.size() < 2)
        return draft.refuse("select two or more bodies to merge");
    Body whole = *draft.scene.bodies.find(*bodies.begin());
    const Motion pose = draft.motionOf(whole.id);
    const std::vector<BodyId> parts(std::next(bodies.begin()), bodies.end());

    float mass = massOf(whole).mass;
    bool massIsSet = whole.mass.has_value();
    std::set<std::string> tagNames;
    for (const CustomProperty& tag : whole.extras.custom)
        tagNames.insert(tag.name);
    for (const BodyId id : parts) {
        const Body& part = *draft.scene.bodies.find(id);
        const Motion partPose = draft.motionOf(id);
        for (const Shape& shape : part.shapes)
            whole.shapes.push_back(
                shapePlacedAt(shape, pose.transform().toLocal(partPose.position), partPose.angle - pose.angle));
        for (const CustomProperty& tag : part.extras.custom) {
            if (tagNames.insert(tag.name).second)
                whole.extras.custom.push_back(tag);
        }
        mass += massOf(part).mass;
        massIsSet = massIsSet || part.mass;
    }
    if (massIsSet && mass > 0)
        whole.mass = mass;
    whole.massCenter.reset();
    whole.inertia.reset();

    ItemRefs spare = refsTo(parts);
    const Table<Joint> joints = draft.scene.joints;
    for (const Joint& joint : joints) {
        const bool hasA = bodies.contains(joint.bodyA);
        const bool hasB = bodies.contains(joint.bodyB);
        const BodyId end = hasA ? joint.bodyA : joint.bodyB;
        if (hasA && hasB) {
            spare.emplace_back(joint.id);
        } else if ((hasA || hasB) && end != whole.id) {
            draft.change(joint.id, [&](Joint& outer) { rehome(outer, end, draft.motionOf(end), whole.id, pose); });
            draft.keepAssembled(std::array{whole.id});
        }
    }
    changeRiders(draft, std::set(parts.begin(), parts.end()),
                 [&](auto& item) { rehome(item, draft.motionOf(carrierOf(item)).pose(), whole.id, pose.pose()); });
    for (const Emitter& emitter : Table(ofKind<Emitter>(draft.scene))) {
        if (bodies.contains(emitter.templateId))
            draft.change(emitter.id, [&](Emitter& changed) { changed.templateId = whole.id; });
    }
    draft.scene.bodies.put(std::move(whole));
    draft.remove(spare);
}

} // namespace topple
