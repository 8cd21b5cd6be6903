#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "model/scene/items/mass.h"
#include "tests/app/editor_driver.h"
#include "tests/support/registry.h"
#include "widgets/panels/plots/plots_panel.h"

#include <QAbstractButton>
#include <QLabel>
#include <QSettings>
#include <QTest>

#include <numeric>

using namespace topple;
using namespace topple::test;

class JobsTest : public QObject {
    Q_OBJECT

    static void removeFloor(EditorDriver& editor) {
        editor.click({5, -0.5F});
        editor.key(Qt::Key_Delete);
        QVERIFY(editor.design().bodies.empty());
    }

    static void selectAllRows(EditorDriver& editor, ItemKind subject) {
        editor.showTable(subject).view()->setFocus();
        editor.key(Qt::Key_A, Qt::ControlModifier);
        editor.canvas.setFocus();
    }

    static bool touch(const Scene& scene, BodyId a, BodyId b) {
        return filtersCollide(scene.bodies.find(a)->shapes[0], scene.bodies.find(b)->shapes[0]);
    }

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void carTunedWhileItRuns() {
        EditorDriver editor;
        removeFloor(editor);
        editor.canvas.viewport().showArea({{-12, -10}, {96, 10}});
        Points hills;
        for (int x = -8; x <= 92; ++x)
            hills.push_back({float(x), x < 6 ? 0 : 0.9F - 0.9F * std::cos(float(x - 6) / 4)});
        editor.draw("terrain", hills);

        editor.canvas.viewport().showArea({{-6, -1}, {6, 5}});
        editor.chooseTool("polygon");
        for (const Vec2 corner : Points{{-2, 1}, {2, 1}, {2, 1.5F}, {1, 1.5F}, {0.5F, 2}, {-1.5F, 2}, {-2, 1.5F}})
            editor.click(corner);
        editor.key(Qt::Key_Return);
        const BodyId chassis = editor.selectedBody();
        const BodyId wheel = editor.draw("circle", {{-1.5F, 0.75F}, {-1.5F, 0.25F}});
        editor.key(Qt::Key_D, Qt::ControlModifier);
        QVERIFY(displayColor(*editor.design().bodies.find(editor.selectedBody())) ==
                displayColor(*editor.design().bodies.find(wheel)));
        const Vec2 copy = editor.motion(editor.selectedBody()).position;
        editor.chooseTool("select");
        editor.drag({copy, copy + Vec2{0.5F, 0}, {1.5F, 0.75F}});
        editor.chooseTool("wheel");
        editor.click({-1.5F, 0.5F});
        editor.click({1.5F, 0.5F});
        QCOMPARE(editor.design().joints.size(), 2U);
        selectAllRows(editor, ItemKind::Joint);
        editor.trigger("arrange.drive");
        editor.chooseTool("select");
        editor.click({-0.5F, 1.6F});
        editor.trigger("view.follow");

        editor.key(Qt::Key_Space);
        QTest::keyPress(&editor.canvas, Qt::Key_Right);
        QTRY_VERIFY_WITH_TIMEOUT(editor.motion(chassis).position.x > 14, 60'000);
        QTest::keyRelease(&editor.canvas, Qt::Key_Right);
        QVERIFY(editor.canvas.visibleArea().contains(editor.motion(chassis).position));
        selectAllRows(editor, ItemKind::Joint);
        QCOMPARE(editor.design().joints.begin()->frequency, 4.0F);
        editor.typeInInspector("joint.frequency", "2 Hz");
        QVERIFY(editor.frame().running && editor.canvas.hasFocus());

        const std::int64_t end = editor.frame().step;
        editor.scrubTo(end * 2 / 3);
        QVERIFY(editor.frame().inPast() && editor.motion(chassis).position.x < 14);
        editor.trigger("overlay.ghost");
        QTest::keyPress(&editor.canvas, Qt::Key_Left);
        editor.step(36);
        QTest::keyRelease(&editor.canvas, Qt::Key_Left);
        QVERIFY(editor.frame().ghost->motionOf(chassis)->position.x > editor.motion(chassis).position.x + 0.2F);
        editor.screenshot("car");

        editor.key(Qt::Key_R, Qt::ControlModifier);
        QVERIFY(editor.frame().step == 0 && std::abs(editor.motion(chassis).position.x) < 1);
        for (const Joint& joint : editor.frame().world->scene.joints)
            QCOMPARE(joint.frequency, 2.0F);
    }

    void ragdollForAGame() {
        EditorDriver editor;
        editor.canvas.viewport().showArea({{-6, 3}, {6, 9}});
        editor.trigger("view.snap");
        const auto pin = [&](Vec2 at) {
            editor.chooseTool("revolute");
            editor.click(at);
        };
        const BodyId torso = editor.draw("box", {{-0.5F, 5.6F}, {0.5F, 7.5F}});
        const BodyId head = editor.draw("circle", {{0, 7.8F}, {0.45F, 7.8F}});
        pin({0, 7.43F});
        editor.chooseTool("select");
        const QPointF neck = editor.canvas.toScreen({0, 7.43F});
        editor.drag({editor.canvas.toWorld(neck + QPointF(31, -31)), editor.canvas.toWorld(neck + QPointF(60, -30))});
        const Joint limited = *editor.design().joints.begin();
        QVERIFY(limited.enableLimit);
        QVERIFY(std::abs(limited.lowerLimit + std::atan2(60.0F, 30.0F)) < 0.08F); // Clockwise from the upright head.

        Selected limbs;
        for (const Points& corners : {Points{{-1.4F, 7}, {-0.3F, 7.35F}},
                                      {{-2.3F, 7.02F}, {-1.2F, 7.33F}},
                                      {{-0.48F, 4.7F}, {-0.08F, 5.8F}},
                                      {{-0.45F, 3.7F}, {-0.11F, 4.9F}}})
            limbs.bodies.insert(editor.draw("box", corners));
        for (const Vec2 at : Points{{-0.4F, 7.17F}, {-1.3F, 7.17F}, {-0.28F, 5.7F}, {-0.28F, 4.8F}})
            pin(at);
        editor.chooseTool("select");
        editor.click({3, 4});
        for (const BodyId limb : limbs.bodies)
            editor.click(editor.motion(limb).position, Qt::ShiftModifier);
        editor.key(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(editor.design().bodies.size() == 11 && editor.design().joints.size() == 9);

        TablePanel& table = editor.showTable(ItemKind::Body);
        for (int row = 1; row <= 10; ++row)
            editor.typeInCell(table, row, "mass", row == 1 ? "30 kg" : "4500 g");
        editor.key(Qt::Key_J, Qt::ControlModifier);
        editor.frame();
        QTRY_VERIFY(table.findChild<QLabel*>("note")->text().contains("total mass 70.5 kg"));
        editor.key(Qt::Key_G, Qt::ControlModifier);
        editor.child<QAbstractButton>("body.custom.add")->click();
        editor.frame();
        editor.typeInInspector("body.custom.0.name", "ragdollPart");

        editor.key(Qt::Key_C, Qt::ControlModifier);
        QTest::mouseMove(&editor.canvas, editor.canvas.toScreen({4.8F, 6}).toPoint());
        editor.key(Qt::Key_V, Qt::ControlModifier);
        const BodyId otherTorso = editor.selectedBody();
        QVERIFY(editor.design().bodies.size() == 21 && editor.design().joints.size() == 18);
        QVERIFY(!touch(editor.design(), torso, head) &&
                !touch(editor.design(), otherTorso, BodyId{number(otherTorso) + 1}));
        QVERIFY(touch(editor.design(), torso, otherTorso));

        const auto exported = [&](const QString& name) {
            editor.workspace().selection().set({.bodies = {torso}});
            editor.key(Qt::Key_J, Qt::ControlModifier);
            editor.exportAs("topple", editor.folder.filePath(name), {{"items", 1}});
            return readFile(editor.folder.filePath(name));
        };
        const QByteArray doll = exported("doll.json");
        const Scene alone = readScene(doll).file.design;
        QVERIFY(alone.bodies.size() == 10 && alone.joints.size() == 9 &&
                alone.bodies.begin()->extras.custom[0].name == "ragdollPart");
        editor.workspace().selection().set({.joints = {limited.id}});
        editor.frame();
        editor.typeInInspector("joint.upperLimit", "40");
        editor.canvas.viewport().showArea({{-4, 3}, {9, 9}});
        editor.screenshot("ragdoll");
        const QByteArrayList before = doll.split('\n');
        const QByteArrayList after = exported("stiffer.json").split('\n');
        QCOMPARE(after.size(), before.size());
        QCOMPARE(std::inner_product(before.begin(), before.end(), after.begin(), 0, std::plus(), std::not_equal_to()),
                 1);

        editor.canvas.viewport().showArea({{-6, -1}, {16, 9}});
        editor.draw("terrain", {{-4, 3.4F},
                                {7, 3.4F},
                                {7, 2.6F},
                                {8.5F, 2.6F},
                                {8.5F, 1.8F},
                                {10, 1.8F},
                                {10, 1},
                                {11.5F, 1},
                                {11.5F, 0}});
        editor.chooseTool("grab");
        const auto at = [&](Vec2 point) { return editor.canvas.toScreen(point).toPoint(); };
        QTest::mousePress(&editor.canvas, Qt::LeftButton, {}, at(editor.motion(torso).position));
        for (int i = 1; i <= 10; ++i) {
            QTest::mouseMove(&editor.canvas, at({0.6F * float(i), 6.6F}));
            editor.step(4);
        }
        QTest::mouseRelease(&editor.canvas, Qt::LeftButton, {}, at({6, 6.6F}));
        editor.step(150);
        QVERIFY(editor.motion(otherTorso).position.x > 7 && editor.motion(otherTorso).position.y < 3.4F);
    }

    /// SharePanelTest and StreamServerTest take the lesson on from the QR code.
    void energyLesson() {
        EditorDriver editor;
        editor.window.file().openExample(":/examples/05-pendulum-lesson.topple.json");
        editor.frame();
        const BodyId bob{2};
        editor.click((editor.motion(bob).position + Vec2{0, 1}) / 2);
        editor.typeInInspector("joint.length", "50 cm");
        editor.typeInInspector("joint.swingAngle", "10");
        QVERIFY(distance(editor.motion(bob).position, {0.0868F, 0.5076F}) < 1e-3F);
        editor.typeInInspector("joint.length", "1");
        editor.typeInInspector("joint.swingAngle", "60");
        editor.typeInInspector("joint.hangingMass", "2");

        std::vector<double> crossings;
        for (int step = 0; step < 600; ++step) {
            const float before = editor.workspace().frame()->world->motionOf(bob)->position.x;
            editor.workspace().simulation().stepBy(1);
            editor.workspace().settle();
            if (const float after = editor.workspace().frame()->world->motionOf(bob)->position.x;
                before > 0 && after <= 0)
                crossings.push_back((double(step) + before / (before - after)) / 60);
        }
        QVERIFY(std::abs((crossings.back() - crossings.front()) / double(crossings.size() - 1) / 2.154 - 1) < 0.005);
        const std::vector<float> total =
            editor.workspace().simulation().recording().read({{}, "totalEnergy"}, 0, 600).values;
        QVERIFY(std::abs(total.front() - 9.81F) < 0.01F && total.back() > 0.99F * total.front());
        editor.screenshot("lesson");

        editor.key(Qt::Key_BracketLeft);
        QCOMPARE(editor.frame().speed, 0.5);
        editor.typeInInspector("joint.hangingMass", "4");
        editor.step(10);
        editor.willPickFile(editor.folder.filePath("energy.csv"));
        QTest::mouseClick(editor.child<PlotsPanel>({})->findChild<QAbstractButton*>("exportCsv"), Qt::LeftButton);
        const QByteArrayList rows = readFile(editor.folder.filePath("energy.csv")).trimmed().split('\n');
        QCOMPARE(rows.size(), 612);
        QVERIFY(rows.first().contains("Total energy"));
        QVERIFY(std::abs(rows.last().trimmed().split(',').last().toFloat() / total.back() - 2) < 0.01F);
    }
};

TOPPLE_TEST(JobsTest)
#include "jobs_test.moc"
