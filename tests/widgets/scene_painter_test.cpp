#include "model/scene/items/shape_geometry.h"
#include "tests/support/registry.h"
#include "widgets/painting/render.h"
#include "widgets/painting/scene_painter.h"

#include <QTest>

#include <random>

using namespace topple;

class ScenePainterTest : public QObject {
    Q_OBJECT

    static std::vector<Shape> solidShapes() {
        return {Shape::circle(0.8F, {0.2F, 0}),
                Shape::box(2, 0.7F, {0, 0.2F}, 0.3F),
                Shape::box(0.4F, 2),
                Shape::capsule(0.4F, 1.5F),
                Shape::polygon({{-1, -1}, {0, 1}, {1, -0.5F}}),
                Shape::polygon({{-1, -1}, {1, -1}, {1, 1}, {0, -0.2F}, {-1, 1}})};
    }

private Q_SLOTS:
    /// At any zoom and pixel ratio, and across the edges of an image whose width is no multiple of four.
    void pixelsAgreeWithTheGeometry() {
        std::mt19937 random(11);
        std::uniform_real_distribution any(-1.5F, 1.5F);
        const QRgb paper = Theme::light().canvas.rgb();
        for (const Shape& shape : solidShapes()) {
            for (const auto& [scale, ratio] : {std::pair{8.0, 1}, {20.0, 1}, {20.0, 2}, {300.0, 1}}) {
                const Motion pose{{any(random), any(random)}, 2 * any(random)};
                Scene scene;
                scene.bodies.add({.start = pose, .color = Color::fromRgb(0x3070D0), .shapes = {shape}});
                QImage image(QSize(61, 47) * ratio, QImage::Format_RGB32);
                image.setDevicePixelRatio(ratio);
                const Vec2 rim = pose.transform().toWorld(outlineOf(shape).front());
                const Camera camera{{61, 47}, {rim.x, rim.y}, scale};
                ScenePainter().paint(image, WorldState::of(scene), camera, Theme::light());

                const Shape outline = Shape::chain(outlineOf(shape, 128), true);
                for (int pixel = 0; pixel < image.width() * image.height(); pixel += 3) {
                    const QPoint at(pixel % image.width(), pixel / image.width());
                    const Vec2 local = pose.transform().toLocal(camera.toWorld((at + QPointF(0.5, 0.5)) / ratio));
                    if (distanceToShape(outline, local) > camera.metres(1.6))
                        QCOMPARE(image.pixel(at) != paper, distanceToShape(shape, local) == 0);
                }
            }
        }
    }

    void aPainterThatFollowedEditsDrawsAsAFreshOne() {
        std::mt19937 random(5);
        const std::vector<Shape> shapes = solidShapes();
        const Bounds area{{-2, -2}, {10, 10}};
        Camera camera{.size = {90, 90}};
        camera.show(area);
        ScenePainter painter;
        Scene scene;
        for (int round = 0; round < 120; ++round) {
            const BodyId id{std::uint32_t(random() % 6)};
            const Body body{.id = id,
                            .start = {{float(random() % 9), float(random() % 9)}},
                            .shapes = {shapes[random() % shapes.size()]}};
            if (round % 40 == 39) {
                scene = {};
            } else if (random() % 3 == 0) {
                scene.joints.remove(JointId{number(id)});
                scene.bodies.remove(id);
            } else {
                scene.bodies.put(body);
                scene.joints.put(
                    {.id = JointId{number(id)}, .type = JointType::Distance, .bodyB = id, .anchorA = {-20, 0}});
            }
            const WorldState state = WorldState::of(scene);
            QImage image(90, 90, QImage::Format_RGB32);
            painter.paint(image, state, camera, Theme::night());
            QCOMPARE(image, renderScene(state, {90, 90}, Theme::night(), area));
        }
    }

    void extremeViewsAreDrawn() {
        Scene scene;
        for (const Shape& shape : {Shape::box(20'000, 20'000), Shape::circle(9000), Shape::capsule(0.002F, 20'000),
                                   Shape::chain({{-9000, -1}, {9000, 1}}, false, ChainSide::Left)})
            scene.bodies.add({.shapes = {shape}});
        for (const float half : {1e-4F, 1.0F, 1e5F}) {
            const QImage image =
                renderScene(WorldState::of(scene), {40, 30}, Theme::light(), Bounds{{-half, -half}, {half, half}});
            QVERIFY(image.pixel(20, 15) != Theme::light().canvas.rgb());
        }
        QVERIFY(renderScene(WorldState::of(scene), {}, Theme::light()).isNull());
    }
};

TOPPLE_TEST(ScenePainterTest)
#include "scene_painter_test.moc"
