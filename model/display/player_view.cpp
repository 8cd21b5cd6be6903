#include "model/display/player_view.h"

#include "model/scene/items/shape_geometry.h"

namespace topple {
namespace {

Vec2 keptWithin(const Bounds& limits, Vec2 point) {
    return limits.isEmpty() ? point
                            : Vec2{std::clamp(point.x, limits.low.x, limits.high.x),
                                   std::clamp(point.y, limits.low.y, limits.high.y)};
}

} // namespace

bool isDraggable(const Body& body, const Scene& scene) {
    return body.type == BodyType::Dynamic && body.enabled && !scene.metadata.of(body.id).hidden &&
           scene.view.drag != DragAction::Nothing && (scene.view.dragOn == DragScope::All || body.draggable);
}

bool readsPointer(const Scene& scene) {
    return scriptsMention(scene, "pointer") || scriptsMention(scene, "onPointer");
}

std::optional<SlingPull> slingPullOf(const WorldState& state, BodyId body, Vec2 point) {
    const auto slot = state.scene.bodies.slotOf(body);
    const Transform place = state.transformOf(body);
    const auto isInside = [&](const Shape& shape) { return distanceToShape(shape, place.toLocal(point)) <= 0; };
    if (!slot || std::ranges::any_of(state.scene.bodies.atSlot(*slot)->shapes, isInside))
        return std::nullopt;
    const View& view = state.scene.view;
    const Vec2 center = place.toWorld((*state.masses)[*slot].center);
    Vec2 pull = point - center;
    if (view.slingLength && length(pull) > *view.slingLength)
        pull = normalized(pull) * *view.slingLength;
    return SlingPull{center, center + pull, -pull * view.slingSpeed};
}

void addSlingMarks(std::vector<Look>& marks, const WorldState& state) {
    constexpr int kDots = 14;
    constexpr float kSecondsBetweenDots = 1.0F / 16;
    constexpr Color kBand = Color::fromRgb(0xD9480F);
    for (const HeldPointer& pointer : state.pointers) {
        const std::optional<SlingPull> pull = slingPullOf(state, pointer.pulled, pointer.point);
        if (!pull)
            continue;
        Look& look = marks.emplace_back();
        look.add({.weight = 2.5F, .color = kBand}, kWorld, {pull->center, pull->end});
        look.add({.form = Figure::Form::Disc, .size = {1.4F}, .color = kBand}, kWorld, {pull->end});
        const Vec2 velocity = state.motionOf(pointer.pulled)->linearVelocity + pull->velocity;
        const Vec2 gravity = state.scene.world.gravity * state.scene.bodies.find(pointer.pulled)->gravityScale;
        for (int dot = 1; dot <= kDots; ++dot) {
            const float time = float(dot) * kSecondsBetweenDots;
            look.add({.form = Figure::Form::Disc, .size = {1 - 0.6F * float(dot) / kDots}, .color = kBand}, kWorld,
                     {pull->center + velocity * time + gravity * (time * time / 2)});
        }
    }
}

Bounds limitsOfCenter(const View& view) {
    if (view.cameraLimits.empty())
        return {};
    const Bounds limits = Bounds::of(view.cameraLimits);
    const Vec2 room = (limits.size() - (view.area ? view.area->size() : Vec2{})) / 2;
    const Vec2 reach{std::max(room.x, 0.0F), std::max(room.y, 0.0F)};
    return {limits.center() - reach, limits.center() + reach};
}

std::optional<Vec2> focusOf(const WorldState& state) {
    const View& view = state.scene.view;
    const Motion* followed = view.follow ? state.motionOf(*view.follow) : nullptr;
    return followed ? std::optional(keptWithin(limitsOfCenter(view), followed->position + view.followOffset))
                    : std::nullopt;
}

View aimed(View view, const CameraAim& aim) {
    const Bounds usual{{-10, -1}, {10, 10.25F}};
    const Bounds own = view.area && view.area->size().x > 0 ? *view.area : usual;
    const Vec2 half = own.size() / 2 * (aim.width ? *aim.width / own.size().x : 1);
    view.follow = aim.follow;
    view.area = Bounds{-half, half};
    view.area = *view.area + keptWithin(limitsOfCenter(view), aim.follow ? own.center() : aim.center);
    return view;
}

} // namespace topple
