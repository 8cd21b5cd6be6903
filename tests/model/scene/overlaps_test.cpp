#include "io/formats/registry.h"
#include "model/scene/diagnostics/overlaps.h"
#include "model/scene/diagnostics/warnings.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"
#include "tests/support/paths.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

#include <QTest>

#include <random>

using namespace topple;
using namespace topple::test;

class OverlapsTest : public QObject {
    Q_OBJECT

    static bool isFound(const Shape& outer, Vec2 at, const std::function<void(Scene&)>& change = [](Scene&) {}) {
        Scene scene;
        scene.bodies.add(bodyAt({}, outer, BodyType::Static));
        scene.bodies.add(bodyAt(at, Shape::circle(0.2F)));
        change(scene);
        return !deepOverlapsOf(scene).empty();
    }

private Q_SLOTS:
    void faultsOfASavedGameAreNamed() {
        QStringList said;
        for (const Warning& warning :
             warningsOf(readSceneFile(sourcePath("tests/fixtures/cases/save-bad.json")).file.design))
            said << toQt(warning.problem.text());
        for (const char* wanted : {"body 6 \"ball\": starts inside body 1 \"floor\"",
                                   "body 8 \"ball\": starts on the same spot as body 10 \"ball\"",
                                   "body 14 \"ball\": has a restitution of 7"})
            QVERIFY2(said.filter(wanted).size() == 1, qPrintable(said.join('\n')));
    }

    void onlyWhatIsSolidForItCounts() {
        const Points cup{{-2, 0}, {2, 0}, {2, 3}, {1, 3}, {1, 1}, {-1, 1}, {-1, 3}, {-2, 3}};
        QVERIFY(isFound(Shape::polygon(cup), {1.5F, 2}) && !isFound(Shape::polygon(cup), {0, 1.15F}));
        QVERIFY(!isFound(Shape::chain(cup, true), {1.5F, 2}));
        Shape hill = Shape::chain({{-5, 0}, {0, 2}, {5, 0}});
        hill.fillDepth = 3;
        QVERIFY(isFound(hill, {0, 1}) && !isFound(hill, {4, 1}));
        const Shape box = Shape::box(2, 2);
        QVERIFY(isFound(box, {}) &&
                !isFound(box, {}, [](Scene& scene) { scene.joints.add({.bodyA = BodyId{1}, .bodyB = BodyId{2}}); }));
        for (const Shape& open : {Shape{.sensor = true}, Shape{.oneWay = true}, Shape{.mask = 2}})
            QVERIFY(!isFound(open, {}));
    }

    void indexFindsWhatTryingAllPairsFinds() {
        std::mt19937 random(3);
        const auto any = [&](float reach) { return std::uniform_real_distribution(-reach, reach)(random); };
        const std::vector<Shape> shapes{Shape::box(3, 0.5F), Shape::capsule(0.3F, 2),
                                        Shape::polygon(spiralOutline(60, 12))};
        Scene scene;
        for (int i = 0; i < 400; ++i) {
            scene.bodies.add(
                {.type = BodyType::Static, .start = {{any(20), any(20)}, any(3)}, .shapes = {shapes[i % 3]}});
            scene.bodies.add(bodyAt({any(20), any(20)}, {.radius = 0.01F, .group = -1}));
        }
        std::vector<const Body*> expected;
        for (const Body& ball : scene.bodies) {
            const auto holds = [&](const Body& other) {
                return !other.moves() &&
                       distanceToShape(other.shapes[0], other.start.transform().toLocal(ball.start.position)) == 0;
            };
            if (ball.moves() && std::ranges::any_of(scene.bodies, holds))
                expected.push_back(&ball);
        }
        QCOMPARE_GT(expected.size(), 50U);
        QVERIFY(std::ranges::equal(deepOverlapsOf(scene), expected, {}, &Overlap::inner));
    }
};

TOPPLE_TEST(OverlapsTest)
#include "overlaps_test.moc"
