#include "io/formats/matter/centres.h"
#include "model/scene/items/shape_geometry.h"
#include "tests/support/registry.h"
#include "tests/widgets/canvas_rig.h"
#include "widgets/tools/registry.h"

using namespace topple;
using namespace topple::test;

class CanvasToolsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void shapesSnapToTheGridUnlessCtrlIsHeld() {
        CanvasRig rig;
        rig.key(Qt::Key_B);
        QVERIFY(rig.action("tool.box").isChecked());
        rig.drag({{0.04F, 0.04F}, {1.96F, 1.04F}});
        QCOMPARE(rig.selectedBody().shapes[0].width, 2.0F);
        QVERIFY(within(rig.selectedBody().start.position, {1, 0.5F}, 0));
        rig.trigger("tool.circle");
        rig.drag({{4, 4}, {5.04F, 4}}, Qt::ControlModifier);
        QVERIFY(std::abs(rig.selectedBody().shapes[0].radius - 1.04F) < 1e-3F);
        rig.trigger("tool.capsule");
        rig.drag({{-5, 0}, {-3, 2.1F}}, Qt::ShiftModifier);
        QCOMPARE(rig.selectedBody().start.angle, kPi / 4);
    }

    void escapeCancelsEveryTool() {
        CanvasRig rig;
        rig.add(Shape::box(1, 1), {0, 0});
        rig.add(Shape::circle(0.5F), {3, 2});
        const Scene before = rig.design();
        for (const ToolInfo& tool : allTools()) {
            rig.trigger("tool." + tool.name);
            rig.hold({{0.2F, 0.2F}, {2, 0}, {3, 2}});
            rig.key(Qt::Key_Escape);
            rig.letGo({3, 2});
            QVERIFY2(rig.design() == before && !rig.workspace.document().canRedo(), qPrintable(tool.name));
        }
    }

    void anImpossiblePolygonIsRefusedAndCanBeMended() {
        CanvasRig rig;
        rig.trigger("tool.polygon");
        for (const Vec2 corner : {Vec2{0, 0}, {1, 0}, {3, 0}})
            rig.click(corner);
        rig.key(Qt::Key_Return);
        QVERIFY(rig.refusals.takeLast()[0].toString().contains("no area"));
        for (const Vec2 corner : {Vec2{0, 2}, {3, 3}, {0, 0}})
            rig.click(corner);
        QVERIFY(rig.refusals.takeLast()[0].toString().contains("crosses itself"));
        QVERIFY(rig.design().bodies.empty());
        rig.key(Qt::Key_Backspace);
        rig.click({0, 0});
        QCOMPARE(areaOf(rig.selectedBody().shapes[0]), 3.0F);
    }

    void strokesBecomeOutlinesTerrainAndRopes() {
        CanvasRig rig;
        Points loop;
        for (int i = 0; i < 110; ++i)
            loop.push_back(Vec2{4, 5} + rotated({1.5F, 0}, float(i) * kPi / 50));
        rig.trigger("tool.freehand");
        rig.drag(loop);
        const Body blob = rig.selectedBody();
        QVERIFY(blob.shapes[0].curve.size() > 3 && blob.shapes[0].curve.size() < 40 &&
                std::abs(areaOf(blob.shapes[0]) - 7) < 0.3F);

        rig.trigger("tool.terrain");
        rig.drag({{7, 1}, {4, 0}, {1, 1}});
        rig.trigger("tool.rope");
        rig.drag({{-6, 6}, {-2, 6}});
        QCOMPARE(rig.design().joints.size(), 10U);
        rig.step(120);
        QVERIFY(within(rig.positionOf(blob.id), {4, 1.6F}, 0.3F));
        rig.undo();
        QCOMPARE(rig.design().bodies.size(), 2U);
    }

    void eachJointTakesOneGestureAndHoldsMidRun_data() {
        QTest::addColumn<QString>("tool");
        QTest::addColumn<int>("type");
        using enum JointType;
        for (const auto& [tool, type] : {std::pair{"revolute", Revolute},
                                         {"wheel", Wheel},
                                         {"spring", Distance},
                                         {"distance", Distance},
                                         {"prismatic", Prismatic},
                                         {"weld", Weld},
                                         {"pulley", Pulley},
                                         {"gear", Gear},
                                         {"friction", Friction},
                                         {"steering", Motor}})
            QTest::newRow(tool) << QString(tool) << int(type);
    }
    void eachJointTakesOneGestureAndHoldsMidRun() {
        QFETCH(QString, tool);
        QFETCH(int, type);
        CanvasRig rig;
        rig.add(Shape::box(14, 1), {0, -0.5F}, BodyType::Static);
        const BodyId ball = rig.add(Shape::circle(0.5F), {-1, 2});
        const BodyId box = rig.add(Shape::box(1, 1), {1, 2});
        rig.step(90);
        rig.trigger("tool." + tool);
        rig.drag({rig.positionOf(ball), rig.positionOf(box)});
        QCOMPARE(rig.refusals.size(), 0);
        QCOMPARE(int(rig.selectedJoint().type), type);
        rig.step(30);
        QVERIFY(within(rig.positionOf(ball), {-1, 0.5F}, 0.1F) && within(rig.positionOf(box), {1, 0.5F}, 0.1F));
        rig.undo();
        QVERIFY(rig.design().joints.empty());
        rig.click({5, 5});
        QCOMPARE(rig.refusals.size(), 1);
    }

    void theMotorToolSpinsWhatItIsPutOn() {
        CanvasRig rig;
        const BodyId disc = rig.add(Shape::circle(1), {-3, 2});
        const BodyId arm = rig.add(Shape::box(3, 0.4F), {3, 2});
        rig.trigger("tool.revolute");
        rig.click({2, 2});
        rig.trigger("tool.motor");
        rig.click({-2.5F, 2.3F});
        rig.click({4, 2});
        QCOMPARE(rig.design().joints.size(), 2U);
        rig.step(60);
        QVERIFY(within(rig.positionOf(disc), {-3, 2}, 0.01F));
        for (const BodyId id : {disc, arm})
            QVERIFY(std::abs(rig.workspace.frame()->world->motionOf(id)->angularVelocity + kPi / 2) < 0.01);
    }

    void clicksCycleAndTheBandSelectsWhatItHolds() {
        CanvasRig rig;
        const BodyId below = rig.add(Shape::box(4, 4), {0, 0});
        const BodyId above = rig.add(Shape::circle(1), {0, 0});
        const BodyId apart = rig.add(Shape::circle(0.5F), {5, 0});
        for (const BodyId expected : {above, below, above}) {
            rig.click({0.3F, 0.3F});
            QVERIFY(rig.workspace.selected() == Selected{.bodies = {expected}});
        }
        rig.click({5, 0}, Qt::ShiftModifier);
        QVERIFY(rig.workspace.selected().bodies == (std::set{above, apart}));
        rig.drag({{7, 3}, {1, -3}});
        QVERIFY(rig.workspace.selected().bodies == std::set{apart});
    }

    void movingTurningAndScalingAreOneStepEach() {
        CanvasRig rig;
        const BodyId id = rig.add(Shape::box(2, 1), {0, 0});
        const Scene before = rig.design();
        rig.drag({{0.3F, 0}, {1, 1}, {2.3F, 3}});
        QVERIFY(within(rig.positionOf(id), {2, 3}, 0));
        rig.drag({{3.14F, 3.64F}, {4, 4}, {5.14F, 4.14F}});
        QVERIFY(within({rig.selectedBody().shapes[0].width, rig.selectedBody().shapes[0].height}, {4, 1.5F}));
        QVERIFY(within(rig.positionOf(id), {3, 3.25F}));
        rig.drag({{3, 4.62F}, {2, 4.5F}, {0, 3.27F}});
        QCOMPARE(rig.selectedBody().start.angle, kPi / 2);
        for (int step = 0; step < 3; ++step)
            rig.undo();
        QVERIFY(rig.design() == before);
    }

    void aBodyMovedWhileRunningStaysInHandAndKeepsItsStart() {
        CanvasRig rig;
        rig.add(Shape::box(14, 1), {0, -0.5F}, BodyType::Static);
        const BodyId id = rig.add(Shape::box(1, 1), {0, 0.5F});
        rig.step(10);
        rig.workspace.simulation().setRunning(true);
        rig.hold({{0, 0.5F}, {3, 5}});
        const std::int64_t start = rig.workspace.frame()->step;
        QTRY_VERIFY(rig.workspace.frame()->step > start + 60);
        rig.workspace.simulation().setRunning(false);
        rig.letGo({3, 5});
        QVERIFY(within(rig.positionOf(id), {3, 5}));
        QVERIFY(within(rig.selectedBody().start.position, {0, 0.5F}, 0));
        rig.undo();
        QVERIFY(within(rig.positionOf(id), {0, 0.5F}));
    }

    void verticesAreDraggedAddedAndRemoved() {
        CanvasRig rig;
        rig.add(Shape::box(2, 2), {0, 0});
        rig.trigger("tool.vertex");
        rig.click({0, 0});
        rig.drag({{1, 1}, {3, 1}});
        rig.drag({{0, -1}, {0, -2}});
        QVERIFY(rig.selectedBody().shapes[0].points == (Points{{-1, -1}, {0, -2}, {1, -1}, {3, 1}, {-1, 1}}));
        QTest::mouseDClick(&rig.canvas, Qt::LeftButton, {}, rig.at({3, 1}));
        QCOMPARE(rig.selectedBody().shapes[0].points.size(), 4U);
        const Scene before = rig.design();
        rig.drag({{-1, -1}, {3, 3}});
        QVERIFY(rig.design() == before);
        QVERIFY(rig.refusals.takeLast()[0].toString().contains("crosses itself"));
    }

    void limitsAnchorsAndAxesAreDragged() {
        CanvasRig rig;
        rig.add(Shape::box(4, 1), {2, 0});
        rig.trigger("tool.revolute");
        rig.click({0.5F, 0});
        rig.trigger("tool.select");
        rig.drag({Vec2{0.5F, 0} + rotated({0.88F, 0}, kPi / 4), {0.5F, 2}});
        QVERIFY(rig.selectedJoint().enableLimit);
        QVERIFY(within({rig.selectedJoint().lowerLimit, rig.selectedJoint().upperLimit}, {-kPi / 4, kPi / 2}, 1e-5F));
        rig.drag({{0.5F, 0}, {3.5F, 0}});
        QVERIFY(within(rig.selectedJoint().anchorA, {3.5F, 0}) && within(rig.selectedJoint().anchorB, {1.5F, 0}));

        rig.add(Shape::box(1, 1), {-5, 4});
        rig.trigger("tool.prismatic");
        rig.drag({{-5, 4}, {-3, 4}});
        QCOMPARE(rig.selectedJoint().upperLimit, 2.0F);
        rig.trigger("tool.select");
        rig.drag({{-2.52F, 4}, {-5, 7}});
        QVERIFY(within(rig.selectedJoint().axis, {0, 1}));
    }

    void aGrabThrowsAndIsNoUndoStep() {
        CanvasRig rig;
        const BodyId id = rig.add(Shape::circle(0.5F), {0, 0});
        const auto revision = rig.workspace.document().revision();
        rig.trigger("tool.grab");
        rig.hold({{0, 0}, {4, 4}});
        rig.step(5);
        QCOMPARE(rig.workspace.frame()->world->grabs.size(), 1U);
        rig.letGo({4, 4});
        rig.step(1);
        QVERIFY(rig.workspace.frame()->world->grabs.empty());
        QVERIFY(rig.workspace.frame()->world->motionOf(id)->linearVelocity.x > 3);
        QCOMPARE(rig.workspace.document().revision(), revision);
    }

    void deleteTakesAVertexAndNeverItsBody() {
        CanvasRig rig;
        rig.add(Shape::polygon({{-1, -1}, {0, -2}, {1, -1}, {1, 1}, {-1, 1}}), {0, 0});
        rig.trigger("tool.vertex");
        rig.click({0, 0});
        rig.click({0, -2});
        QTest::mouseMove(&rig.canvas, rig.at({5, 5}));
        rig.canvas.repaint();
        rig.key(Qt::Key_Delete);
        QVERIFY(rig.selectedBody().shapes[0].points == (Points{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}));
        rig.key(Qt::Key_Delete);
        QVERIFY(rig.design().bodies.size() == 1 && rig.refusals.takeLast()[0].toString().contains("Click a vertex"));

        QTest::mouseMove(&rig.canvas, rig.at({1, 1}));
        rig.canvas.repaint();
        rig.key(Qt::Key_Backspace);
        QCOMPARE(rig.selectedBody().shapes[0].points.size(), 3U);
        rig.click({-1, 1});
        rig.key(Qt::Key_Delete);
        QVERIFY(rig.refusals.takeLast()[0].toString().contains("at least 3 points"));
    }

    void drawnBodiesHaveTheirOriginWhereMatterJsHasIt() {
        CanvasRig rig;
        for (const char* tool : {"box", "circle", "capsule", "freehand", "terrain"}) {
            rig.trigger(QString("tool.") + tool);
            rig.drag({{-3, 0}, {-1, 2}, {0, 0.5F}, {1, 3}, {4, -1}});
            QVERIFY2(matter::centreOf(rig.selectedBody()) == Pose(), tool);
        }
        QCOMPARE(rig.design().bodies.size(), 5U);
    }

    void centringAnOriginMovesNothingEvenInARun() {
        CanvasRig rig;
        const BodyId bar = rig.add(Shape::box(2, 0.4F, {2, 1}, 0.5F), {0, 3});
        rig.workspace.edit(
            "Pin", [&](Draft& draft) { draft.add(Joint{.bodyB = bar, .anchorA = {1, 3.5F}, .anchorB = {1, 0.5F}}); });
        rig.step(20);
        const auto places = [&] {
            const WorldState& world = *rig.workspace.frame()->world;
            const Body& body = *world.scene.bodies.find(bar);
            return std::array{boundsOf(body, world.transformOf(bar)).low, boundsOf(body, body.start.transform()).high,
                              world.transformOf(bar).toWorld(world.scene.joints.begin()->anchorB),
                              world.motionOf(bar)->linearVelocity};
        };
        const auto before = places();
        rig.workspace.selection().set({.bodies = {bar}});
        rig.trigger("arrange.centreOrigin");
        QVERIFY(matter::centreOf(rig.selectedBody()) == Pose());
        for (std::size_t i = 0; i < before.size(); ++i)
            QVERIFY(within(places()[i], before[i], 1e-4F));
    }
};

TOPPLE_TEST(CanvasToolsTest)
#include "canvas_tools_test.moc"
