#include "model/display/decorations.h"

#include "model/scene/items/shape_geometry.h"

namespace topple {
namespace {

void addPath(Look& look, const Path& path) {
    Points points = path.points;
    if (path.mode == PathMode::Loop)
        points.push_back(points.front());
    const Figure line = look.add({.form = Figure::Form::Dashes}, kWorld, points);
    for (const std::uint8_t end : {line.first, line.last})
        look.figures.push_back(
            {.form = Figure::Form::Disc, .first = end, .last = end, .size = {0.7F}, .fill = Figure::Fill::Paper});
}

/// Adds a few arrows along the shape.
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
        look.add({.form = Figure::Form::Arrow, .size = {0, glyphs}, .angle = angle},
                 {{body, point, rotated({-glyphs / 2, 0}, angle)}});
    }
}

/// A hoop and a shell are hollow, and a sphere and a shell have a gleam.
void addForm(Look& look, BodyId body, const Shape& circle) {
    const auto addDisc = [&](float share, Figure::Fill fill, Color color) {
        if (look.spots.size() < kMaxLookPoints)
            look.add({.form = Figure::Form::Card,
                      .size = Vec2{share, share} * circle.radius,
                      .fill = fill,
                      .along = 1,
                      .color = color},
                     {{body, circle.center}});
    };
    if (circle.form != RoundForm::Sphere)
        addDisc(circle.form == RoundForm::Hoop ? 0.78F : 0.86F, Figure::Fill::Paper, Color{0x40, 0x48, 0x58, 120});
    const Color gleam = circle.form == RoundForm::Sphere ? Color{0xFF, 0xFF, 0xFF, 46} : Color{0x88, 0x93, 0xA2, 36};
    for (int ring = 1; ring <= 4 && circle.form != RoundForm::Hoop; ++ring)
        addDisc(circle.form == RoundForm::Sphere ? 0.2F * float(ring) : 0.86F - 0.18F * float(ring - 1),
                Figure::Fill::Ink, gleam);
}

} // namespace

Look decorationOf(const Body& body) {
    Look look;
    if (body.followsPath())
        addPath(look, body.path);
    for (const Shape& shape : body.shapes) {
        if (shape.type == ShapeType::Circle && shape.form != RoundForm::Disc)
            addForm(look, body.id, shape);
        if (shape.surfaceSpeed != 0)
            addArrows(look, body.id, shape, shape.surfaceSpeed > 0 ? 0 : kPi, 4);
        else if (shape.oneWay)
            addArrows(look, body.id, shape, kPi / 2, 2.6F);
    }
    for (Figure& figure : look.figures)
        figure.guide = true;
    return look;
}

Look decorationOf(const World& world) {
    Look look;
    if (const std::optional<Bounds> area = world.area()) {
        const auto [low, high] = *area;
        look.add({.form = Figure::Form::Dashes, .guide = true, .color = Color::fromRgb(0xD9605A)}, kWorld,
                 {low, {high.x, low.y}, high, {low.x, high.y}, low});
    }
    return look;
}

} // namespace topple
