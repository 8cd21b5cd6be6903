#include "widgets/tools/base/tool_context.h"

#include "io/tr.h"
#include "model/edit/arrange/organising.h"
#include "model/fields/field.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"
#include "widgets/painting/look_painter.h"
#include "widgets/painting/render.h"

namespace topple {
namespace {

constexpr double kFeatureSnapPixels = 7;
constexpr double kGridSnapPixels = 4;
constexpr double kLookPickPixels = 6;
constexpr float kAngleStep = kPi / 12;
constexpr float kAngleSnap = kPi / 90;

float roundedTo(float value, double step) {
    return float(std::round(value / step) * step) + 0.0F;
}

Points snapFeaturesOf(const Shape& shape) {
    if (!shape.curve.empty())
        return shape.curve;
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

Draft ToolContext::currentDraft() const {
    return {workspace.design(), workspace.frame()->now() ? &state() : nullptr};
}

std::vector<BodyId> ToolContext::bodiesAt(Vec2 point, double reachPixels, Among among) {
    std::vector<std::pair<float, BodyId>> hits;
    for (const Slot slot : painter.bodiesNear(state(), around(point, reachPixels))) {
        const Body& body = *state().scene.bodies.atSlot(slot);
        const Vec2 local = state().motions[slot].transform().toLocal(point);
        float gap = body.shapes.empty() ? length(local) : std::numeric_limits<float>::max();
        for (const Shape& shape : body.shapes)
            gap = std::min(gap, outlineContains(groundOf(shape), local) ? 0 : distanceToShape(shape, local));
        if (gap <= camera.metres(reachPixels) && !state().scene.metadata.of(body.id).hidden &&
            (workspace.design().bodies.contains(body.id) ||
             (among == Among::SpawnedToo && slot >= state().firstSpawnedSlot)))
            hits.emplace_back(gap, body.id);
    }
    std::ranges::reverse(hits);
    std::ranges::stable_sort(hits, {}, [this](const auto& hit) {
        return std::pair(hit.first, -state().scene.metadata.of(hit.second).order);
    });
    std::vector<BodyId> bodies;
    bodies.reserve(hits.size());
    for (const auto& hit : hits)
        bodies.push_back(hit.second);
    return bodies;
}

BodyId ToolContext::bodyAt(Vec2 point, double reachPixels, const std::function<bool(const Body&)>& suits, Among among) {
    for (const BodyId id : bodiesAt(point, reachPixels, among)) {
        if (!suits || suits(*state().scene.bodies.find(id)))
            return id;
    }
    return kWorld;
}

BodyId ToolContext::dynamicBodyAt(Vec2 point, Among among) {
    return bodyAt(point, 8, [](const Body& body) { return body.type == BodyType::Dynamic && body.enabled; }, among);
}

bool ToolContext::isLocked(ItemRef item) const {
    return workspace.design().contains(item) && workspace.design().hasFlag(item, &EditorMetadata::locked);
}

bool ToolContext::selectionHasLocked() const {
    const ItemRefs items = workspace.selected().refs();
    return std::ranges::any_of(items, [this](ItemRef item) { return isLocked(item); });
}

std::vector<Selected> ToolContext::itemsAt(Vec2 point) {
    const Scene& design = workspace.design();
    ItemRefs marks;
    ItemRefs areas;
    ItemRefs images;
    for (const ItemRef item : painter.looksNear(state(), around(point, kLookPickPixels))) {
        if (!design.contains(item))
            continue;
        const Look look = lookOf(item, state().scene);
        const bool isInside = areaHolds(look, state(), point);
        if (infoOf(item.kind).hasDrawOrder) {
            if (isInside)
                images.push_back(item);
        } else if (isInside || distanceToLook(look, state(), point) <= camera.metres(kLookPickPixels)) {
            (look.figures.front().form == Figure::Form::Area ? areas : marks).push_back(item);
        }
    }
    std::ranges::sort(images, std::greater(), [&](ItemRef image) { return depthOf(design, image); });
    ItemRefs hits(marks.rbegin(), marks.rend());
    std::ranges::copy(bodiesAt(point, 4, Among::SpawnedToo), std::back_inserter(hits));
    for (const ItemRef image : images) { // A click on a body's image selects the body first.
        if (const BodyId carrier = design.carrierOf(image);
            carrier != kWorld && std::ranges::count(hits, ItemRef(carrier)) == 0)
            hits.emplace_back(carrier);
    }
    if (const Particles* particles = state().particles.get()) {
        for (std::size_t i = 0; i < particles->count(); ++i) {
            if (const LiquidId id = particles->liquid[i]; distance(particles->position(i), point) < particles->size &&
                                                          design.contains(id) && !design.metadata.of(id).hidden)
                hits.emplace_back(id);
        }
    }
    hits.insert(hits.end(), areas.rbegin(), areas.rend());
    hits.insert(hits.end(), images.begin(), images.end());

    std::vector<Selected> items;
    const auto offer = [&](const Selected& choice) {
        if (std::ranges::count(items, choice) == 0)
            items.push_back(choice);
    };
    for (const ItemRef item : hits) {
        if (isLocked(item))
            continue;
        if (const QString group = toQt(design.metadata.of(item).group); !group.isEmpty()) {
            ItemRefs members = membersOf(design, toStd(group));
            std::erase_if(members, [this](ItemRef member) { return isLocked(member); });
            offer(handlesOf(design, members));
        }
        offer(Selected::of({item}));
    }
    return items;
}

std::set<BodyId> ToolContext::editableBodiesNear(const Bounds& area) {
    std::set<BodyId> bodies;
    for (const Slot slot : painter.bodiesNear(state(), area)) {
        const BodyId id = state().scene.bodies.atSlot(slot)->id;
        if (workspace.design().bodies.contains(id) && !isLocked(id) && !workspace.design().metadata.of(id).hidden)
            bodies.insert(id);
    }
    return bodies;
}

Selected ToolContext::itemsWithin(const Bounds& area) {
    Selected items;
    for (const Slot slot : painter.bodiesNear(state(), area)) {
        const Body& body = *state().scene.bodies.atSlot(slot);
        const Bounds bounds = boundsOf(body, state().motions[slot].transform());
        if (area.contains(bounds.low) && area.contains(bounds.high) && !isLocked(body.id) &&
            !state().scene.metadata.of(body.id).hidden)
            items.bodies.insert(body.id);
    }
    Selected joints;
    for (const ItemRef item : painter.looksNear(state(), area)) {
        const Look look = lookOf(item, state().scene);
        if (!isLocked(item) &&
            std::ranges::all_of(cornersOf(look, state()), [&](Vec2 point) { return area.contains(point); }) &&
            std::ranges::none_of(look.spots, [&](const Spot& spot) { return items.bodies.contains(spot.body); }))
            (item.kind == ItemKind::Joint ? joints : items).add(item);
    }
    return items.empty() ? joints : items;
}

bool ToolContext::editText(ItemRef item) {
    const Fields& fields = fieldsOf(item.kind);
    const auto field = std::ranges::find_if(fields, [](const Field& each) { return each.variants.front().multiline; });
    if (field == fields.end() || !workspace.design().contains(item))
        return false;
    workspace.selection().set(Selected::of({item}));
    const auto accept = [this, item, field](const QString& text) {
        const bool erases = text.trimmed().isEmpty();
        workspace.edit(erases ? tr("Delete") : tr("Set %1").arg(toQt(field->label)), [&](Draft& draft) {
            erases ? draft.remove({item}) : field->write(draft, item, toStd(text), When::Now);
        });
    };
    textBox.ask(camera.toScreen(boundsOfLooks({item}, state()).center()),
                toQt(std::get<std::string>(field->read({workspace.design(), state()}, item))), accept);
    return true;
}

std::optional<Vec2> ToolContext::featureNear(Vec2 point, const std::set<BodyId>& ignored) {
    std::optional<Vec2> nearest;
    float gap = camera.metres(kFeatureSnapPixels);
    for (const Slot slot : painter.bodiesNear(state(), around(point, kFeatureSnapPixels))) {
        const Body& body = *state().scene.bodies.atSlot(slot);
        if (ignored.contains(body.id) || state().scene.metadata.of(body.id).hidden)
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

Vec2 ToolContext::snap(const Pointer& pointer, const std::set<BodyId>& ignored) {
    if (!snaps(pointer))
        return pointer.world;
    if (const auto feature = featureNear(pointer.world, ignored))
        return *feature;
    const auto toLine = [&](float value) {
        const float line = roundedTo(value, camera.lineSpacing());
        return camera.grid || std::abs(line - value) <= camera.metres(kGridSnapPixels) ? line
                                                                                       : roundedTo(value, fineStep());
    };
    return {toLine(pointer.world.x), toLine(pointer.world.y)};
}

Vec2 ToolContext::snapFrom(Vec2 start, const Pointer& pointer) {
    if (!pointer.constrained())
        return snap(pointer);
    const Vec2 along = pointer.world - start;
    return start + rotated({snapLength(length(along), pointer), 0}, snapAngle(std::atan2(along.y, along.x), pointer));
}

float ToolContext::snapAngle(float angle, const Pointer& pointer) const {
    const float nearest = std::round(angle / kAngleStep) * kAngleStep + 0.0F;
    return pointer.constrained() || (snaps(pointer) && std::abs(nearest - angle) < kAngleSnap) ? nearest : angle;
}

float ToolContext::snapLength(float size, const Pointer& pointer) const {
    const double step = camera.grid ? camera.lineSpacing() / 2 : fineStep();
    return snaps(pointer) && size > 0 ? std::max(float(step), roundedTo(size, step)) : size;
}

double ToolContext::fineStep() const {
    const double step = Camera{.scale = camera.scale * 16}.gridStep();
    const std::optional<float> pixelsPerMetre = workspace.design().view.pixelsPerMetre;
    return pixelsPerMetre ? std::max(1.0, std::round(step * *pixelsPerMetre)) / *pixelsPerMetre : step;
}

} // namespace topple
