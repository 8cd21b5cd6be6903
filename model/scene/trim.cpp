#include "model/scene/trim.h"

#include "model/scene/geometry.h"

namespace topple {
namespace {

constexpr std::size_t kMaxMarks = 256;

/// Returns the range that they take.
std::pair<std::uint8_t, std::uint8_t> addSpots(Look& look, BodyId body, std::span<const Vec2> points) {
    const std::size_t first = look.spots.size();
    for (const Vec2 point : points)
        look.spots.push_back({body, point});
    return {first, look.spots.size() - 1};
}

void addPath(Look& look, const Path& path) {
    Points points = path.points;
    if (path.mode == PathMode::Loop)
        points.push_back(points.front());
    const auto [first, last] = addSpots(look, kWorld, points);
    look.figures.push_back({.form = Figure::Form::Dashes, .first = first, .last = last});
    for (const std::uint8_t end : {first, last})
        look.figures.push_back(
            {.form = Figure::Form::Disc, .first = end, .last = end, .size = {0.7F}, .fill = Figure::Fill::Paper});
}

/// A few arrows along the shape.
void addArrows(Look& look, BodyId body, const Shape& shape, float angle, float glyphs) {
    constexpr int kCount = 3;
    const Bounds bounds = boundsOf(shape, Transform());
    for (int i = 0; i < kCount && look.spots.size() < UINT8_MAX; ++i) {
        const float share = (float(i) + 0.5F) / kCount;
        Vec2 point{bounds.low.x + share * bounds.size().x, bounds.center().y};
        if (shape.type == ShapeType::Chain) {
            const float along = share * float(shape.points.size() - 1);
            const auto from = std::size_t(along);
            point = shape.points[from] + (shape.points[from + 1] - shape.points[from]) * (along - float(from));
        }
        const auto spot = std::uint8_t(look.spots.size());
        look.spots.push_back({body, point, rotated({-glyphs / 2, 0}, angle)});
        look.figures.push_back(
            {.form = Figure::Form::Arrow, .first = spot, .last = spot, .size = {0, glyphs}, .angle = angle});
    }
}

Look glowOf(BodyId body, const Shape& shape) {
    Points outline = outlineOf(shape);
    for (float tolerance = 0.001F; outline.size() > kMaxLookPoints; tolerance *= 2)
        outline = simplified(outline, tolerance, true);
    Look look;
    const auto [first, last] = addSpots(look, body, outline);
    const auto form = shape.type == ShapeType::Chain ? Figure::Form::Line : Figure::Form::Area;
    if (!outline.empty())
        look.figures.push_back(
            {.form = form, .first = first, .last = last, .weight = 2, .color = Color{0xFF, 0xC4, 0x1F, 130}});
    return look;
}

} // namespace

Look trimOf(const Body& body) {
    Look look;
    if (body.followsPath())
        addPath(look, body.path);
    for (const Shape& shape : body.shapes) {
        if (shape.surfaceSpeed != 0)
            addArrows(look, body.id, shape, shape.surfaceSpeed > 0 ? 0 : kPi, 4);
        else if (shape.oneWay)
            addArrows(look, body.id, shape, kPi / 2, 2.6F);
    }
    for (Figure& figure : look.figures)
        figure.guide = true;
    return look;
}

Look trimOf(const World& world) {
    Look look;
    if (const std::optional<Bounds> area = world.area()) {
        const auto [low, high] = *area;
        const auto [first, last] =
            addSpots(look, kWorld, std::array{low, Vec2{high.x, low.y}, high, Vec2{low.x, high.y}, low});
        look.figures.push_back({.form = Figure::Form::Dashes,
                                .first = first,
                                .last = last,
                                .guide = true,
                                .color = Color::fromRgb(0xD9605A)});
    }
    return look;
}

std::vector<Look> marksOf(const WorldState& state) {
    std::vector<Look> marks;
    for (const ItemRef sensor : std::span(state.litSensors).first(std::min(kMaxMarks, state.litSensors.size()))) {
        if (!state.scene.filings.of(sensor.body()).hidden)
            marks.push_back(glowOf(sensor.body(), *state.scene.find<Shape>(sensor)));
    }
    for (const Force& force : ofKind<Force>(state.scene)) {
        if (force.type == ForceType::Thrust && force.enabled && state.keysDown.contains(force.key))
            marks.push_back(lookAtWork(force));
    }
    return marks;
}

} // namespace topple
