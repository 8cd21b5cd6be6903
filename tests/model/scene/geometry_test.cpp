#include "model/geometry/convex_pieces.h"
#include "model/scene/diagnostics/warnings.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"
#include "tests/support/random_run.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

#include <QTest>

using namespace topple;
using namespace topple::test;

class GeometryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void convexPiecesCoverAnySimpleOutline() {
        Randomizer random(1);
        for (int trial = 0; trial < 200; ++trial) {
            Points outline;
            const int corners = 4 + random.below(60);
            for (int i = 0; i < corners; ++i)
                outline.push_back(Vec2{30, -7} +
                                  rotated({random.between(0.5F, 3), 0}, 2 * kPi * float(i) / float(corners)));
            if (random.chance(50))
                std::ranges::reverse(outline);
            double area = 0;
            for (const Points& piece : convexPieces(outline)) {
                QVERIFY(piece.size() >= 3 && piece.size() <= 8 && isConvex(piece) && signedArea(piece) > 0);
                area += signedArea(piece);
            }
            QVERIFY2(std::abs(area - std::abs(signedArea(outline))) < 0.01, qPrintable(QString::number(trial)));
        }
    }

    void combWithPointsAlongItsSidesIsSplit() {
        Points comb{{0, 0}, {5, 0}, {10, 0}};
        for (int tooth = 4; tooth >= 0; --tooth) {
            const auto x = 2 * float(tooth);
            comb.insert(comb.end(), {{x + 2, 3}, {x + 1, 3}, {x + 1, 1}, {x, 1}});
        }
        double area = 0;
        for (const Points& piece : convexPieces(comb))
            area += signedArea(piece);
        QCOMPARE(area, 20.0);
    }

    void capsuleWeighsWhatItsOutlineDoes() {
        const Shape capsule = Shape::capsule(0.4F, 1.5F, {1, 2}, 0.3F);
        const MassData exact = massOf(bodyAt({}, capsule));
        const MassData traced = massOf(bodyAt({}, Shape::polygon(outlineOf(capsule, 2048))));
        QVERIFY(std::abs(exact.mass - traced.mass) < 1e-3F && std::abs(exact.inertia - traced.inertia) < 1e-3F);
        QVERIFY(distance(exact.center, traced.center) < 1e-3F);
    }

    void impossibleGeometryIsRefusedWithTheReason() {
        Rig rig(sceneWithFloor());
        const auto refusalOf = [&](const Shape& shape) {
            return toQt(rig.edit([&](Draft& draft) { draft.add(bodyAt({}, shape)); }).value_or(Problem{}).cause);
        };
        QVERIFY(refusalOf(Shape::polygon({{0, 0}, {1, 1}, {2, 2}})).contains("no area"));
        QVERIFY(refusalOf(Shape::polygon({{500, 500}, {501, 500}, {500.5F, 500.0002F}})).contains("no area"));
        QVERIFY(refusalOf(Shape::polygon({{0, 0}, {2, 2}, {2, 0}, {0, 3}})).contains("crosses itself"));
        QVERIFY(refusalOf(Shape::chain({{1, 1}, {1, 1}})).contains("at least 2 points"));
        QVERIFY(refusalOf(Shape::circle(0)).contains("must be from 0.002 to 20000 m"));
        QCOMPARE(rig.document.scene().bodies.size(), 1U);
    }

    void awkwardGeometryIsRepairedAndRuns() {
        Scene scene = sceneWithFloor(2000);
        scene.bodies.add(bodyAt({0, 1}, Shape::polygon({{500, 0}, {501, 0}, {500.5F, 0.004F}})));
        scene.bodies.add(bodyAt({0, 1}, Shape::circle(0.01F, {30, 0})));
        scene.bodies.add(bodyAt({}, Shape::chain({{-9, 2}, {-5, 2}, {-5, 2}, {-7, 1}, {-9, 2}}, true, ChainSide::Left),
                                BodyType::Static));
        scene.bodies.add(bodyAt({-7, 3}, Shape::polygon({{0, 0}, {0.5F, 0}, {1, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}})));
        QVERIFY(problemsOf(scene).empty());
        QVERIFY(toQt(warningsOf(scene).front().problem.cause).contains("simulated as one"));
        Rig rig(scene);
        QVERIFY(rig.run(200));
        QVERIFY(std::abs(rig.motion(2).position.y) < 0.1F);
        QVERIFY(std::abs(rig.motion(5).position.y - 2) < 0.05F);
    }

    void tableCopiesKeepTheirContents() {
        Randomizer random(2);
        Table<Body> table;
        std::map<BodyId, QString> model;
        for (int i = 0; i < 500; ++i) {
            const Table<Body> before = table;
            const auto modelBefore = model;
            const BodyId id{std::uint32_t(random.below(60)) * 270'001};
            if (random.chance(30)) {
                table.remove(id);
                model.erase(id);
            } else {
                table.put({.id = id, .name = toStd(model[id] = QString::number(i))});
            }
            QCOMPARE(table.size(), model.size());
            QCOMPARE(table.changesSince(before).size(), model == modelBefore ? 0U : 1U);
            for (const auto& [oldId, name] : modelBefore)
                QCOMPARE(toQt(before.find(oldId)->name), name);
        }
    }

    void idsAreFoundPastTheLargest() {
        Table<Body> table;
        table.put({.id = BodyId{1}});
        table.put({.id = BodyId{kMaxId}});
        QCOMPARE(number(table.add({})), 2U);
    }

    void greatSpiralIsSplitWhole() {
        const Points spiral = spiralOutline(int(kMaxPolygonPoints), 100);
        double area = 0;
        for (const Points& piece : convexPieces(spiral)) {
            QVERIFY(isConvex(piece) && piece.size() <= 8);
            area += signedArea(piece);
        }
        QVERIFY(std::abs(area / signedArea(cleanOutline(spiral)) - 1) < 1e-4);
    }
};

TOPPLE_TEST(GeometryTest)
#include "geometry_test.moc"
