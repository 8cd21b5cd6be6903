#include "widgets/tools/handles.h"

#include "model/scene/geometry.h"
#include "widgets/painting/readouts.h"

namespace topple {
namespace {

/// Vertices nearer than this on screen get no handle until the view is zoomed in.
constexpr double kVertexSpacingPixels = 6;
constexpr double kShortestSplitSidePixels = 28;

/// A box becomes a polygon once its corners are edited.
Points& editablePoints(Shape& shape) {
    if (shape.type == ShapeType::Box) {
        shape.points = outlineOf(shape);
        shape.type = ShapeType::Polygon;
        const Shape plain;
        std::tie(shape.width, shape.height, shape.center, shape.angle) =
            std::tie(plain.width, plain.height, plain.center, plain.angle);
    }
    return shape.points;
}

/// Builds the handles of one shape.
struct VertexHandleMaker {
    Handles& handles;
    Stage& stage;
    ShapeRef ref;
    Transform place;

    /// `change` gets the pointer in the body's frame.
    void add(Vec2 local, Handle::Look look, const std::function<void(Shape&, Vec2)>& change) const {
        const auto drag = [&stage = stage, ref = ref, place = place, change](Draft& draft, const Pointer& pointer) {
            const Vec2 point = stage.snap(pointer, {ref.body});
            QString label = QObject::tr("%1, %2").arg(metresReadout(point.x), metresReadout(point.y));
            draft.change(ref.body, [&](Body& body) {
                Shape& shape = body.shapes[ref.index];
                change(shape, place.toLocal(point));
                if (shape.points.empty())
                    label = QObject::tr("radius %1").arg(metresReadout(shape.radius));
            });
            return label;
        };
        handles.points.push_back({place.toWorld(local), look, QObject::tr("Edit Shape"), drag});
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

    void addOutline(const Shape& outlined) const {
        const auto edit = [ref = ref](Draft& draft, const auto& change) {
            draft.change(ref.body, [&](Body& body) { change(editablePoints(body.shapes[ref.index])); });
        };
        addOutlineHandles(handles, stage,
                          {outlineOf(outlined), outlined.type != ShapeType::Chain || outlined.loop, place, ref.body,
                           QObject::tr("Edit Shape"), edit});
    }
};

} // namespace

void addOutlineHandles(Handles& handles, Stage& stage, const Outline& outline) {
    const auto& [points, closed, place, body, title, edit] = outline;
    const auto add = [&](Vec2 local, Handle::Look look, const std::function<void(Points&, Vec2)>& change) {
        const auto drag = [&stage, place = outline.place, body = outline.body, edit = outline.edit,
                           change](Draft& draft, const Pointer& pointer) {
            const Vec2 point = stage.snap(pointer, {body});
            edit(draft, [&](Points& edited) { change(edited, place.toLocal(point)); });
            return QObject::tr("%1, %2").arg(metresReadout(point.x), metresReadout(point.y));
        };
        handles.points.push_back({outline.place.toWorld(local), look, outline.title, drag});
    };
    const Bounds view = stage.camera.visibleArea(8);
    std::optional<Vec2> previous;
    for (std::ptrdiff_t i = 0; i < std::ssize(points); ++i) {
        const Vec2 next = points[(i + 1) % std::ssize(points)];
        const Vec2 middle = (points[i] + next) / 2;
        if ((closed || i + 1 < std::ssize(points)) && view.contains(place.toWorld(middle)) &&
            distance(points[i], next) > stage.camera.metres(kShortestSplitSidePixels))
            add(middle, Handle::Look::Faint,
                [i](Points& edited, Vec2 point) { edited.insert(edited.begin() + i + 1, point); });
        if (!view.contains(place.toWorld(points[i])) ||
            (previous && distance(*previous, points[i]) < stage.camera.metres(kVertexSpacingPixels)))
            continue;
        previous = points[i];
        add(points[i], Handle::Look::Square, [i](Points& edited, Vec2 point) { edited[i] = point; });
        handles.points.back().remove = [edit = outline.edit, i](Draft& draft) {
            edit(draft, [i](Points& edited) { edited.erase(edited.begin() + i); });
        };
    }
}

void addVertexHandles(Handles& handles, Stage& stage) {
    const std::set<BodyId>& bodies = stage.workspace.selected().bodies;
    if (bodies.size() != 1)
        return;
    const Body& body = *stage.workspace.design().bodies.find(*bodies.begin());
    const Transform place = stage.present().motionOf(body.id).transform();
    for (std::size_t index = 0; index < body.shapes.size(); ++index) {
        const VertexHandleMaker maker{handles, stage, {body.id, index}, place};
        const Shape& shape = body.shapes[index];
        if (shape.type == ShapeType::Circle)
            maker.addCircle(shape);
        else if (shape.type == ShapeType::Capsule)
            maker.addCapsule(shape);
        else
            maker.addOutline(shape);
    }
}

} // namespace topple
