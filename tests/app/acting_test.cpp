#include "model/scene/validation.h"
#include "tests/app/editor_driver.h"
#include "tests/support/lab.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"
#include "widgets/tools/registry.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSettings>
#include <QTabWidget>
#include <QToolButton>

using namespace topple;
using namespace topple::test;

/// Forces, emitters, paths, events and scripts, through the window.
class ActingTest : public QObject {
    Q_OBJECT

    static constexpr BodyId kCrate{2};

    static void openYard(EditorDriver& editor) {
        Scene scene = sceneWithFloor();
        scene.world.accuracy = Accuracy::Auto;
        scene.bodies.add({.name = "crate", .start = {{2, 0.5F}}, .shapes = {Shape::box(1, 1)}});
        scene.view.area = Bounds{{-8, -1}, {8, 8}};
        editor.workspace().open({scene});
        editor.frame();
    }

    static void use(EditorDriver& editor, const QString& tool, const Points& path) {
        editor.chooseTool(tool);
        editor.drag(path);
        editor.workspace().simulation().setRunning(false);
        editor.frame();
    }

    static void holdShift(EditorDriver& editor, int steps) {
        editor.canvas.setFocus();
        QTest::keyPress(&editor.canvas, Qt::Key_Shift);
        editor.workspace().simulation().setRunning(false);
        editor.step(steps);
        QTest::keyRelease(&editor.canvas, Qt::Key_Shift);
    }

    static void addRocket(EditorDriver& editor) {
        use(editor, "thrust", {{2, 0.5F}});
        editor.workspace().edit(
            "Key", [](Draft& draft) { draft.change(ForceId{1}, [](Force& force) { force.key = "Shift"; }); });
    }

private Q_SLOTS:
    void init() { QSettings().clear(); }

    void thrustLiftsWhileShiftIsHeldAndIsUndone() {
        EditorDriver editor;
        openYard(editor);
        addRocket(editor);
        editor.step(10);
        VERIFY_NEAR(editor.motion(kCrate).linearVelocity.y, 0, 0.01);
        holdShift(editor, 60);
        VERIFY_NEAR(editor.motion(kCrate).linearVelocity.y, 5, 0.2); // Half as much again as its weight.
        const float speed = editor.motion(kCrate).linearVelocity.y;
        editor.step(30);
        VERIFY_NEAR(editor.motion(kCrate).linearVelocity.y, speed - 5, 0.01);
        editor.trigger("edit.undo");
        editor.trigger("edit.undo");
        QVERIFY(ofKind<Force>(editor.design()).empty());
    }

    void inputsAreReplayedAfterAChange() {
        EditorDriver editor;
        openYard(editor);
        addRocket(editor);
        editor.step(20);
        holdShift(editor, 30);
        editor.step(10);
        const float height = editor.motion(kCrate).position.y;
        editor.trigger("run.replayInputs");
        editor.workspace().simulation().seek(10);
        editor.frame();
        editor.typeInInspector("force.force.y", "30");
        editor.step(50);
        QVERIFY(editor.motion(kCrate).position.y > height + 1);
    }

    void waterDrawnMidRunFloatsWhatWasDrawn() {
        EditorDriver editor;
        openYard(editor);
        editor.step(120);
        use(editor, "fluid", {{-6, 0}, {6, 3}});
        editor.step(900);
        VERIFY_NEAR(editor.motion(kCrate).position.y, 3, 0.02);
        editor.typeInInspector("force.density", "0,5");
        editor.step(600);
        QVERIFY(editor.motion(kCrate).position.y < 0.75F);
    }

    void attractorPullsAsHardAsItsPreviewSaid() {
        EditorDriver editor;
        openYard(editor);
        use(editor, "attractor", {{2, 5}, {2, 0}});
        QCOMPARE(ofKind<Force>(editor.design()).begin()->strength, 250.0F);
        editor.step(30);
        QVERIFY(editor.motion(kCrate).position.y > 0.7F);
    }

    void emittedBodiesAreListedInspectedAndGrabbed() {
        EditorDriver editor;
        openYard(editor);
        use(editor, "emitter", {{-4, 5}, {-3, 6}});
        editor.step(100);
        QCOMPARE(editor.design().bodies.size(), 3U);
        QTRY_COMPARE(editor.showTable(ItemKind::Body).view()->model()->rowCount(), 7);

        const WorldState& now = *editor.frame().world;
        const BodyId copy = now.scene.bodies.atSlot(now.firstSpawnedSlot + 2)->id;
        const Vec2 place = editor.motion(copy).position;
        use(editor, "select", {place});
        QVERIFY(editor.child<QWidget>("toTemplate")->isVisible());
        editor.chooseTool("grab");
        QTest::mousePress(&editor.canvas, Qt::LeftButton, {}, editor.canvas.toScreen(place).toPoint());
        editor.workspace().simulation().setRunning(false);
        editor.step(1);
        QCOMPARE(editor.frame().world->grabs.at(0).body, copy);
        QTest::mouseRelease(&editor.canvas, Qt::LeftButton);
    }

    void noToolTakesAnEmittedBodyForOneOfTheDesign() {
        EditorDriver editor;
        for (const auto& tool : allTools()) {
            openYard(editor);
            use(editor, "emitter", {{-4, 5}, {-3, 6}});
            editor.step(100);
            const WorldState& now = *editor.frame().world;
            const BodyId copy = now.scene.bodies.atSlot(now.firstSpawnedSlot + 2)->id;
            const Vec2 place = editor.motion(copy).position;
            for (const Points& path : {Points{place, {2, 0.5F}}, Points{{2, 0.5F}, place}, Points{place}}) {
                use(editor, tool.name, path);
                if (QWidget* menu = QApplication::activePopupWidget())
                    menu->close();
                editor.key(Qt::Key_Escape);
                QVERIFY2(problemsOf(editor.design()).empty() && !editor.design().bodies.contains(copy),
                         qPrintable(tool.name));
            }
        }
    }

    void pathIsDrawnAndItsPointsAreDragged() {
        EditorDriver editor;
        openYard(editor);
        use(editor, "path", {{2, 0.5F}, {2, 4.5F}});
        use(editor, "select", {editor.design().bodies.find(kCrate)->path.points.at(1), {-3, 5}});
        QCOMPARE(editor.design().bodies.find(kCrate)->path.points, (Points{{2, 0.5F}, {-3, 5}}));
        editor.step(30);
        const Vec2 way = editor.motion(kCrate).position - Vec2{2, 0.5F};
        VERIFY_NEAR(way.y / way.x, -0.9, 1e-3);
    }

    void floorBecomesAConveyor() {
        EditorDriver editor;
        openYard(editor);
        editor.step(120);
        editor.click({-4, -0.3F});
        editor.trigger("arrange.conveyor");
        editor.step(180);
        const float speed = editor.design().bodies.begin()->shapes[0].surfaceSpeed;
        QVERIFY(speed > 0);
        VERIFY_NEAR(editor.motion(kCrate).linearVelocity.x, speed, 0.01);
    }

    void blowsAreInputsThatRewindingTakesBack() {
        for (const auto& [tool, path] :
             {std::pair<QString, Points>{"slingshot", {{2, 0.5F}, {1, -0.5F}}}, {"explosion", {{1, 0}, {4, 0}}}}) {
            EditorDriver editor;
            openYard(editor);
            editor.step(10);
            use(editor, tool, path);
            editor.step(20);
            const Motion thrown = editor.motion(kCrate);
            const std::int64_t step = editor.frame().step;
            QVERIFY(thrown.position.x > 2.5F && !editor.workspace().document().canUndo());
            editor.workspace().simulation().seek(5);
            VERIFY_NEAR(editor.motion(kCrate).position.x, 2, 1e-3);
            editor.workspace().simulation().seek(step);
            QVERIFY(editor.motion(kCrate) == thrown);
        }
    }

    void clickOnAnEventGoesThere() {
        EditorDriver editor;
        openYard(editor);
        const BodyId ball = editor.draw("circle", {{-4, 6}, {-3, 6}});
        auto* events = editor.child<QTableView>("events");
        editor.child<QTabWidget>("bottomPanel")->setCurrentWidget(events->parentWidget());
        editor.step(150);
        QTRY_COMPARE(events->model()->rowCount(), 2);
        QTest::mouseClick(events->viewport(), Qt::LeftButton, {},
                          events->visualRect(events->model()->index(1, 2)).center());
        VERIFY_NEAR(editor.frame().step, 60, 1); // It falls 5 m.
        QVERIFY(editor.workspace().selected().bodies.contains(ball));
    }

    void recipeIsChosenChangedBrokenAndMended() {
        EditorDriver editor;
        openYard(editor);
        editor.click({2, 0.5F});
        editor.key(Qt::Key_0, Qt::ControlModifier);
        editor.child<QToolButton>("addScript")->menu()->actions().at(1)->trigger();
        auto* source = editor.child<QPlainTextEdit>("source");
        QVERIFY(source->toPlainText().contains("GOAL = \"crate\""));
        editor.step(5);
        QTRY_COMPARE(editor.child<QPlainTextEdit>("shownValues")->toPlainText(), "score = 1");

        const auto rewrite = [&](const QString& text) {
            source->setFocus();
            source->selectAll();
            QTest::keyClicks(source, text);
            editor.key(Qt::Key_Return, Qt::ControlModifier);
            editor.step(5);
        };
        rewrite("function onStep() missing() end");
        QCOMPARE(editor.frame().step, 5);
        QTRY_VERIFY(editor.child<QLabel>("scriptNote")->text().startsWith("Line 1: "));
        QVERIFY(editor.notice().contains("line 1"));
        rewrite("function onStep() print('<b>' .. body(2).name) end");
        QCOMPARE(editor.frame().step, 10);
        QTRY_VERIFY(editor.child<QPlainTextEdit>("scriptOutput")->toPlainText().endsWith("0.17 s  <b>crate"));
    }

    void landerIsFlownByItsKeysAndBurnsFuel() {
        EditorDriver editor;
        QVERIFY(editor.window.file().openExample(":/examples/13-lunar-lander.topple.json"));
        editor.key(Qt::Key_0, Qt::ControlModifier);
        editor.step(200);
        editor.canvas.setFocus();
        QTest::keyPress(&editor.canvas, Qt::Key_Up);
        editor.workspace().simulation().setRunning(false);
        editor.step(60);
        editor.screenshot("script");
        QVERIFY(editor.motion(BodyId{3}).linearVelocity.y > -5);
        VERIFY_NEAR(std::get<double>(editor.frame().world->values.at(0).value), 94, 1);
    }
};

TOPPLE_TEST(ActingTest)
#include "acting_test.moc"
