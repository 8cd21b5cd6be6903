#include "tests/support/tanks.h"

#include "model/scene/state/liquid_surface.h"
#include "tests/support/scenes.h"

namespace topple::test {

Points rectangle(Vec2 low, Vec2 high) {
    return {low, {high.x, low.y}, high, {low.x, high.y}};
}

Scene emptyTank(float width, Accuracy accuracy) {
    Scene scene{.world = {.accuracy = accuracy}};
    scene.bodies.add(bodyAt({}, Shape::chain({{0, 9}, {0, 0}, {width, 0}, {width, 9}}), BodyType::Static));
    return scene;
}

LiquidId addPool(Scene& scene, Vec2 low, Vec2 high, float density) {
    return ofKind<Liquid>(scene).add({.points = rectangle(low, high), .density = density, .particleSize = 0.05F});
}

Scene filledTank(Vec2 size, Accuracy accuracy) {
    Scene scene = emptyTank(size.x, accuracy);
    addPool(scene, {}, size);
    return scene;
}

Scene busyTank(int particles, int bodies) {
    const float width = float(particles) / 1000;
    Scene scene = filledTank({width, 2.5F});
    const int columns = int(width / 0.4F);
    for (int i = 0; i < bodies; ++i) {
        Shape shape = i % 2 == 0 ? Shape::box(0.24F, 0.2F) : Shape::circle(0.12F);
        shape.density = std::array{2.5F, 0.6F, 0.1F}[i % 3];
        const auto [row, column] = std::div(i, columns);
        scene.bodies.add(
            bodyAt({0.2F + 0.38F * float(column) + 0.02F * float(i % 3), 2.8F + 0.4F * float(row)}, shape));
    }
    return scene;
}

float levelBetween(const WorldState& state, float left, float right) {
    constexpr int kSamples = 50;
    const LiquidSurface surface = surfaceOf(*state.particles, [](LiquidId) { return true; });
    float sum = 0;
    for (int sample = 0; sample < kSamples; ++sample) {
        const float x = std::lerp(left, right, float(sample) / kSamples);
        float top = 0;
        for (const Points& loop : surface.loops) {
            for (std::size_t i = 0; i < loop.size(); ++i) {
                const Vec2 from = loop[i];
                if (const Vec2 to = loop[(i + 1) % loop.size()]; (from.x <= x) != (to.x <= x))
                    top = std::max(top, std::lerp(from.y, to.y, (x - from.x) / (to.x - from.x)));
            }
        }
        sum += top;
    }
    return sum / kSamples;
}

int particlesWithin(const WorldState& state, const Bounds& area, BodyId body) {
    int count = 0;
    for (std::size_t i = 0; i < state.particles->count(); ++i)
        count += area.contains(state.transformOf(body).toLocal(state.particles->position(i)));
    return count;
}

} // namespace topple::test
