#include "widgets/tools/handles/outlines.h"

#include "model/geometry/curves.h"
#include "model/geometry/keyholes.h"
#include "model/scene/items/shape_geometry.h"
#include "widgets/painting/readouts.h"

namespace topple {
namespace {

/// Vertices nearer than this on screen get no handle until the view is zoomed in.
constexpr double kVertexSpacingPixels = 6;
constexpr double kShortestSplitSidePixels = 28;
constexpr double kExtenderPixels = 22;

Outline outlineOfShape(const Body& body, std::size_t index, const Transform& place) {
    const auto edit = [id = body.id, index](Draft& draft, const auto& change) {
        draft.change(id, [&](Body& changed) {
            Shape& shape = changed.shapes[index];
            if (shape.type == ShapeType::Box)
                makePolygon(shape, outlineOf(shape));
            if (shape.curve.empty())
                return change(shape.points);
            change(shape.curve);
            setCurve(shape, shape.curve);
        });
    };
    const Shape& shape = body.shapes[index];
    return {
        shape.curve.empty() ? outlineOf(shape) : shape.curve, isClosed(shape), place, body.id, tr("Edit Shape"), edit};
}

/// Joins the loops again without the spare points, as the bridge to a hole may have led through one of them.
Points rejoinedWithout(std::vector<Points> loops, const Points& spare) {
    std::ranges::sort(loops, std::greater(), [](const Points& loop) { return std::abs(signedArea(loop)); });
    const bool isMirrored = signedArea(loops.front()) < 0;
    for (Points& loop : loops) {
        std::erase_if(loop, [&](Vec2 point) { return std::ranges::count(spare, point) > 0; });
        if (isMirrored)
            std::ranges::reverse(loop);
    }
    if (loops.front().size() < 3)
        return loops.front();
    std::erase_if(loops, [](const Points& loop) { return loop.size() < 3; });
    return keyholeOf(std::move(loops));
}

/// Returns a handle whose dragging adds a point before the one of that index.
Handle insertionHandle(ToolContext& context, const std::shared_ptr<const Outlines>& all, const Outline& outline,
                       Vec2 local, std::size_t index) {
    const auto drag = [&context, all, &outline, index](Draft& draft, const Pointer& pointer) {
        const Vec2 point = context.snap(pointer, {outline.body});
        outline.edit(draft,
                     [&](Points& points) { points.insert(points.begin() + index, outline.place.toLocal(point)); });
        return placeReadout(point);
    };
    return {outline.place.toWorld(local), Handle::Look::Faint, outline.title, drag, outline.holdsBodies};
}

void addInsertionHandles(Handles& handles, ToolContext& context, const std::shared_ptr<const Outlines>& all,
                         const Outline& outline) {
    const Points& points = outline.points;
    const Bounds view = context.camera.visibleArea(8);
    std::set<std::array<float, 4>> sides;
    for (std::size_t i = 0; i + 1 < points.size(); ++i)
        sides.insert({points[i].x, points[i].y, points[i + 1].x, points[i + 1].y});
    for (std::size_t i = 0; i < points.size() - (outline.closed ? 0 : 1); ++i) {
        const Vec2 from = points[i];
        const Vec2 to = points[(i + 1) % points.size()];
        const bool leadsToHole = sides.contains({to.x, to.y, from.x, from.y});
        if (!leadsToHole && view.contains(outline.place.toWorld((from + to) / 2)) &&
            distance(from, to) > context.camera.metres(kShortestSplitSidePixels))
            handles.points.push_back(insertionHandle(context, all, outline, (from + to) / 2, i + 1));
    }
    if (outline.closed || points.size() < 2)
        return;
    const auto beyond = [&](const auto& first, const auto& last) {
        const auto other = std::find_if(first, last, [&](Vec2 point) { return point != *first; });
        return other == last ? *first : *first + normalized(*first - *other) * context.camera.metres(kExtenderPixels);
    };
    handles.points.push_back(insertionHandle(context, all, outline, beyond(points.begin(), points.end()), 0));
    handles.points.push_back(
        insertionHandle(context, all, outline, beyond(points.rbegin(), points.rend()), points.size()));
}

Handle vertexHandle(ToolContext& context, const std::shared_ptr<const Outlines>& all,
                    const std::shared_ptr<const Vertices>& chosen, std::size_t which, std::size_t index) {
    const Outline& outline = (*all)[which];
    const Vec2 position = outline.place.toWorld(outline.points[index]);
    const auto vertices = [all, chosen, which, index, position] {
        if (chosen->contains({which, index}))
            return *chosen;
        Vertices twins = verticesWithin(*all, {position, position});
        std::erase_if(twins, [&](const auto& twin) { return twin.first != which; });
        return twins;
    };
    const auto drag = [&context, all, vertices, position, body = outline.body](Draft& draft, const Pointer& pointer) {
        const Vec2 point = context.snap(pointer, {body});
        moveVertices(draft, *all, vertices(), [&](Vec2 other) { return point + (other - position); });
        return placeReadout(point);
    };
    const auto remove = [all, vertices](Draft& draft) { removeVertices(draft, *all, vertices()); };
    return {position, Handle::Look::Square, outline.title, drag, outline.holdsBodies, remove};
}

} // namespace

Outlines pathsOfSelection(ToolContext& context) {
    const auto* body = onlySelected<Body>(context);
    if (!body || !body->followsPath() || context.selectionHasLocked())
        return {};
    const auto edit = [id = body->id](Draft& draft, const auto& change) {
        draft.change(id, [&](Body& changed) { change(changed.path.points); });
    };
    const bool closed = body->path.mode == PathMode::Loop && body->path.points.size() > 2;
    return {{body->path.points, closed, {}, body->id, tr("Edit Path"), edit, false}};
}

Outlines outlinesOfSelection(ToolContext& context) {
    Outlines outlines = pathsOfSelection(context);
    if (context.selectionHasLocked())
        return outlines;
    const auto* body = onlySelected<Body>(context);
    for (std::size_t index = 0; body && index < body->shapes.size(); ++index) {
        if (const ShapeType type = body->shapes[index].type; type != ShapeType::Circle && type != ShapeType::Capsule)
            outlines.push_back(outlineOfShape(*body, index, context.currentDraft().motionOf(body->id).transform()));
    }
    if (const auto* fluid = onlySelected<Force>(context); fluid && fluid->type == ForceType::Fluid) {
        const auto edit = [id = fluid->id](Draft& draft, const auto& change) {
            draft.change(id, [&](Force& changed) { change(changed.points); });
        };
        outlines.push_back({fluid->points, true, {}, kWorld, tr("Edit Buoyancy Zone"), edit});
    }
    if (const auto* pool = onlySelected<Liquid>(context); pool && pool->type == LiquidType::Pool) {
        const auto edit = [id = pool->id](Draft& draft, const auto& change) {
            draft.change(id, [&](Liquid& changed) { change(changed.points); });
        };
        outlines.push_back({pool->points, true, {}, kWorld, tr("Edit Liquid"), edit});
    }
    return outlines;
}

Vertices verticesWithin(const Outlines& outlines, const Bounds& area) {
    Vertices vertices;
    for (std::size_t which = 0; which < outlines.size(); ++which) {
        for (std::size_t index = 0; index < outlines[which].points.size(); ++index) {
            if (area.contains(outlines[which].place.toWorld(outlines[which].points[index])))
                vertices.emplace(which, index);
        }
    }
    return vertices;
}

void moveVertices(Draft& draft, const Outlines& outlines, const Vertices& vertices,
                  const std::function<Vec2(Vec2)>& move) {
    for (auto vertex = vertices.begin(); vertex != vertices.end();) {
        const Outline& outline = outlines[vertex->first];
        const auto first = std::exchange(vertex, vertices.lower_bound({vertex->first + 1, 0}));
        outline.edit(draft, [&](Points& points) {
            for (auto next = first; next != vertex; ++next)
                points[next->second] = tidied(outline.place.toLocal(move(outline.place.toWorld(points[next->second]))));
        });
    }
}

void removeVertices(Draft& draft, const Outlines& outlines, const Vertices& vertices) {
    for (auto vertex = vertices.begin(); vertex != vertices.end();
         vertex = vertices.lower_bound({vertex->first + 1, 0})) {
        outlines[vertex->first].edit(draft, [&](Points& points) {
            const Points all = std::exchange(points, {});
            Points spare;
            for (std::size_t index = 0; index < all.size(); ++index)
                (vertices.contains({vertex->first, index}) ? spare : points).push_back(all[index]);
            if (std::vector<Points> loops = loopsOf(all); outlines[vertex->first].closed && loops.size() > 1)
                points = rejoinedWithout(std::move(loops), spare);
        });
    }
}

void addOutlineHandles(Handles& handles, ToolContext& context, const Outlines& outlines, const Vertices& chosen) {
    const auto all = std::make_shared<const Outlines>(outlines);
    const auto shared = std::make_shared<const Vertices>(chosen);
    const Bounds view = context.camera.visibleArea(8);
    for (std::size_t which = 0; which < all->size(); ++which) {
        const Outline& outline = (*all)[which];
        addInsertionHandles(handles, context, all, outline);
        std::optional<Vec2> previous;
        for (std::size_t index = 0; index < outline.points.size(); ++index) {
            const Vec2 point = outline.points[index];
            if (!view.contains(outline.place.toWorld(point)) ||
                (previous && distance(*previous, point) < context.camera.metres(kVertexSpacingPixels)))
                continue;
            previous = point;
            handles.points.push_back(vertexHandle(context, all, shared, which, index));
        }
    }
}

} // namespace topple
