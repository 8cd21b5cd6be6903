#include "widgets/tools/handles/handles.h"

#include "model/scene/items/shape_geometry.h"
#include "widgets/painting/readouts.h"

namespace topple {
namespace {

/// Builds the handles of one shape.
struct RoundHandleMaker {
    Handles& handles;
    ToolContext& context;
    ShapeRef ref;
    Transform place;

    /// `change` gets the pointer in the body's frame.
    void add(Vec2 local, Handle::Look look, const std::function<void(Shape&, Vec2)>& change) const {
        const auto drag = [&context = context, ref = ref, place = place, change](Draft& draft, const Pointer& pointer) {
            const Vec2 point = context.snap(pointer, {ref.body});
            QString label;
            draft.change(ref.body, [&](Body& body) {
                Shape& shape = body.shapes[ref.index];
                const float before = shape.radius;
                change(shape, place.toLocal(point));
                if (shape.radius != before)
                    shape.radius = context.snapLength(shape.radius, pointer);
                label = tr("radius %1").arg(metresReadout(shape.radius));
            });
            return label;
        };
        handles.points.push_back({place.toWorld(local), look, tr("Edit Shape"), drag});
    }

    void addCircle(const Shape& circle) const {
        add(circle.center, Handle::Look::Round, [](Shape& shape, Vec2 point) { shape.center = point; });
        add(circle.center + Vec2{circle.radius, 0}, Handle::Look::Square,
            [](Shape& shape, Vec2 point) { shape.radius = distance(point, shape.center); });
    }

    void addCapsule(const Shape& capsule) const {
        const std::pair<Vec2, Vec2> ends = capsuleEnds(capsule);
        const auto span = [](Shape& shape, Vec2 from, Vec2 to) {
            shape.center = (from + to) / 2;
            shape.length = distance(from, to);
            shape.angle = std::atan2(to.y - from.y, to.x - from.x);
        };
        add(ends.first, Handle::Look::Round, [=](Shape& shape, Vec2 point) { span(shape, point, ends.second); });
        add(ends.second, Handle::Look::Round, [=](Shape& shape, Vec2 point) { span(shape, ends.first, point); });
        add(capsule.center + rotated({0, capsule.radius}, capsule.angle), Handle::Look::Square,
            [=](Shape& shape, Vec2 point) { shape.radius = distanceToSegment(point, ends.first, ends.second); });
    }
};

} // namespace

void addRoundHandles(Handles& handles, ToolContext& context) {
    const Body* body = onlySelected<Body>(context);
    for (std::size_t index = 0; body && index < body->shapes.size(); ++index) {
        const RoundHandleMaker maker{
            handles, context, {body->id, index}, context.currentDraft().motionOf(body->id).transform()};
        const Shape& shape = body->shapes[index];
        if (shape.type == ShapeType::Circle)
            maker.addCircle(shape);
        else if (shape.type == ShapeType::Capsule)
            maker.addCapsule(shape);
    }
}

} // namespace topple
