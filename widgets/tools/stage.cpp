#include "widgets/tools/stage.h"

#include "model/fields/field.h"
#include "model/scene/geometry.h"
#include "widgets/painting/look_painter.h"
#include "widgets/painting/render.h"

namespace topple {
namespace {

constexpr double kFeatureSnapPixels = 7;
constexpr double kGridSnapPixels = 4;
constexpr double kLookPickPixels = 6;
constexpr float kAngleStep = kPi / 12;
constexpr float kAngleSnap = kPi / 90;

Points snapFeaturesOf(const Shape& shape) {
    if (shape.type == ShapeType::Circle)
        return {shape.center};
    if (shape.type == ShapeType::Capsule) {
        const auto [from, to] = capsuleEnds(shape);
        return {from, shape.center, to};
    }
    Points points = outlineOf(shape);
    if (shape.type == ShapeType::Box)
        points.push_back(shape.center);
    return points;
}

} // namespace

Draft Stage::present() const {
    return {workspace.design(), workspace.frame()->step > 0 ? &state() : nullptr};
}

Bounds Stage::around(Vec2 point, double pixels) const {
    Bounds area;
    area.add(point, camera.metres(pixels));
    return area;
}

std::vector<BodyId> Stage::bodiesAt(Vec2 point, double reachPixels, Among among) {
    std::vector<std::pair<float, BodyId>> hits;
    for (const Slot slot : painter.bodiesNear(state(), around(point, reachPixels))) {
        const Body& body = *state().scene.bodies.atSlot(slot);
        const Vec2 local = state().motions[slot].transform().toLocal(point);
        float gap = body.shapes.empty() ? length(local) : std::numeric_limits<float>::max();
        for (const Shape& shape : body.shapes)
            gap = std::min(gap, distanceToShape(shape, local));
        if (gap <= camera.metres(reachPixels) &&
            (workspace.design().bodies.contains(body.id) || (among == Among::BornToo && slot >= state().firstBornSlot)))
            hits.emplace_back(gap, body.id);
    }
    std::ranges::reverse(hits);
    std::ranges::stable_sort(hits, {}, [](const auto& hit) { return hit.first; });
    std::vector<BodyId> bodies;
    bodies.reserve(hits.size());
    for (const auto& hit : hits)
        bodies.push_back(hit.second);
    return bodies;
}

BodyId Stage::dynamicBodyAt(Vec2 point, Among among) {
    for (const BodyId id : bodiesAt(point, 8, among)) {
        if (const Body& body = *state().scene.bodies.find(id); body.type == BodyType::Dynamic && body.enabled)
            return id;
    }
    return kWorld;
}

std::vector<Selected> Stage::itemsAt(Vec2 point) {
    std::vector<Selected> items;
    std::vector<Selected> areas;
    for (const ItemRef item : painter.looksNear(state(), around(point, kLookPickPixels))) {
        if (!workspace.design().contains(item))
            continue;
        const Look look = lookOf(item, state().scene);
        const bool isNear = distanceToLook(look, state(), point) <= camera.metres(kLookPickPixels);
        if (isNear || areaHolds(look, state(), point))
            (look.figures.front().form == Figure::Form::Area ? areas : items).push_back(Selected::of({item}));
    }
    std::ranges::reverse(items);
    for (const BodyId id : bodiesAt(point, 4, Among::BornToo))
        items.push_back({.bodies = {id}});
    items.insert(items.end(), areas.rbegin(), areas.rend());
    return items;
}

Selected Stage::itemsWithin(const Bounds& area) {
    Selected items;
    for (const Slot slot : painter.bodiesNear(state(), area)) {
        const Body& body = *state().scene.bodies.atSlot(slot);
        const Bounds bounds = boundsOf(body, state().motions[slot].transform());
        if (area.contains(bounds.low) && area.contains(bounds.high))
            items.bodies.insert(body.id);
    }
    Selected joints;
    for (const ItemRef item : painter.looksNear(state(), area)) {
        const Look look = lookOf(item, state().scene);
        if (std::ranges::all_of(cornersOf(look, state()), [&](Vec2 point) { return area.contains(point); }) &&
            std::ranges::none_of(look.spots, [&](const Spot& spot) { return items.bodies.contains(spot.body); }))
            (item.kind == ItemKind::Joint ? joints : items).add(item);
    }
    return items.empty() ? joints : items;
}

bool Stage::editText(ItemRef item) {
    const Fields& fields = fieldsOf(item.kind);
    const auto field = std::ranges::find_if(fields, [](const Field& each) { return each.variants.front().multiline; });
    if (field == fields.end() || !workspace.design().contains(item))
        return false;
    workspace.selection().set(Selected::of({item}));
    const auto accept = [this, item, field](const QString& text) {
        const bool erases = text.trimmed().isEmpty();
        workspace.edit(erases ? QObject::tr("Delete") : QObject::tr("Set %1").arg(field->label), [&](Draft& draft) {
            erases ? draft.remove({item}) : field->write(draft, item, text, When::Now);
        });
    };
    textBox.ask(camera.toScreen(boundsOfLooks({item}, state()).center()),
                std::get<QString>(field->read({workspace.design(), state()}, item)), accept);
    return true;
}

std::optional<Vec2> Stage::featureNear(Vec2 point, const std::set<BodyId>& ignored) {
    std::optional<Vec2> nearest;
    float gap = camera.metres(kFeatureSnapPixels);
    for (const Slot slot : painter.bodiesNear(state(), around(point, kFeatureSnapPixels))) {
        const Body& body = *state().scene.bodies.atSlot(slot);
        if (ignored.contains(body.id))
            continue;
        const Transform place = state().motions[slot].transform();
        const auto consider = [&](Vec2 local) {
            if (const Vec2 feature = place.toWorld(local); distance(feature, point) < gap) {
                gap = distance(feature, point);
                nearest = feature;
            }
        };
        for (const Shape& shape : body.shapes)
            std::ranges::for_each(snapFeaturesOf(shape), consider);
        if (body.type == BodyType::Dynamic)
            consider((*state().masses)[slot].center);
    }
    return nearest;
}

Vec2 Stage::snap(const Pointer& pointer, const std::set<BodyId>& ignored) {
    if (!snaps(pointer))
        return pointer.world;
    if (const auto feature = featureNear(pointer.world, ignored))
        return *feature;
    const double step = camera.gridStep();
    const auto toLine = [&](float value) {
        const auto line = float(std::round(value / step) * step) + 0.0F;
        return std::abs(line - value) <= camera.metres(kGridSnapPixels) ? line : value;
    };
    return {toLine(pointer.world.x), toLine(pointer.world.y)};
}

Vec2 Stage::snapFrom(Vec2 start, const Pointer& pointer) {
    if (!pointer.constrained())
        return snap(pointer);
    const Vec2 along = pointer.world - start;
    return start + rotated({length(along), 0}, snapAngle(std::atan2(along.y, along.x), pointer));
}

float Stage::snapAngle(float angle, const Pointer& pointer) const {
    const float nearest = std::round(angle / kAngleStep) * kAngleStep + 0.0F;
    return pointer.constrained() || (snaps(pointer) && std::abs(nearest - angle) < kAngleSnap) ? nearest : angle;
}

} // namespace topple
