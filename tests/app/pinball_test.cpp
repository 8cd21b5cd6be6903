#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "model/edit/arrange/prefabs.h"
#include "model/run/digest.h"
#include "model/scene/items/shape_geometry.h"
#include "model/workspace/qt_text.h"
#include "tests/app/editor_driver.h"
#include "tests/support/art.h"
#include "tests/support/lab.h"
#include "tests/support/paths.h"
#include "tests/support/registry.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QDoubleSpinBox>
#include <QJsonDocument>
#include <QJsonObject>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QProcess>
#include <QPushButton>
#include <QSettings>
#include <QStandardPaths>
#include <QTest>
#include <QToolButton>

using namespace topple;
using namespace topple::test;

/// The guide's pinball table, from an empty window to a game.
class PinballTest : public QObject {
    Q_OBJECT

    static constexpr Vec2 kFlipperPivot{1.8F, 1.5F};
    // As X11 and Wayland name them.
    static constexpr quint32 kLeftShiftCode = 0xFFE1;
    static constexpr quint32 kRightShiftCode = 0xFFE2;

    static const Body& named(EditorDriver& editor, const QString& name) {
        return *std::ranges::find(editor.design().bodies, toStd(name), &Body::name);
    }
    static void choose(EditorDriver& editor, const QString& list, const QString& choice) {
        auto* box = editor.child<QComboBox>(list);
        const int wanted = box->findText(choice);
        for (int presses = std::abs(wanted - box->currentIndex()); presses > 0; --presses)
            QTest::keyClick(box, wanted < box->currentIndex() ? Qt::Key_Up : Qt::Key_Down);
        editor.frame();
    }
    static void tick(EditorDriver& editor, const QString& name) {
        editor.child<QCheckBox>(name)->click();
        editor.frame();
    }
    static void drawFixed(EditorDriver& editor, const QString& name, const Points& corners) {
        editor.draw("box", corners);
        editor.typeInInspector("body.name", name);
        choose(editor, "body.type", "static");
    }
    static void dropPicture(EditorDriver& editor, const QImage& pixels, const QString& name, Vec2 at, double width) {
        const QString path = editor.folder.filePath("art/" + name);
        QDir().mkpath(QFileInfo(path).path());
        QVERIFY(pixels.save(path));
        editor.willFillIn([width](QDialog& dialog) { dialog.findChild<QDoubleSpinBox*>("width")->setValue(width); });
        editor.drop(path, at);
    }
    static void sendShift(QWidget* to, QEvent::Type type, quint32 code) {
        QKeyEvent event(type, Qt::Key_Shift, Qt::ShiftModifier, code, code, 0);
        QApplication::sendEvent(to, &event);
    }
    static void bindKey(EditorDriver& editor, quint32 code) {
        auto* button = editor.child<QPushButton>("joint.forwardKey");
        button->click();
        sendShift(button, QEvent::KeyPress, code);
        editor.frame();
    }
    static QString score(EditorDriver& editor) { return toQt(editor.frame().world->values.at(0).text()); }

    static void importTable(EditorDriver& editor) {
        editor.click({5, -0.5F});
        editor.key(Qt::Key_Delete);
        editor.willFillIn([](QDialog&) {});
        editor.canvas.viewport().showArea({{-1, -1}, {7, 11}});
        editor.window.importer().insert(sourcePath("tests/fixtures/svg/inkscape.svg"), Vec2{3, 5});
        editor.frame();
        editor.trigger("arrange.lock");
        dropPicture(editor, quarters(60, 100), "backdrop.jpg", {3, 5}, 6);
        editor.trigger("arrange.lock");
        editor.click({3, 5});
        QVERIFY(editor.workspace().selected().empty());
    }

    static void placeBumpers(EditorDriver& editor) {
        dropPicture(editor, ring(40, 0), "bumper.png", {3, 8}, 0.8);
        VERIFY_NEAR(reachOf(named(editor, "bumper")), 0.4 * 40 / 42, 0.01);
        choose(editor, "body.type", "static");
        editor.willFillIn([](QDialog& dialog) { QCOMPARE(dialog.findChild<QLineEdit*>("name")->text(), "bumper"); });
        editor.trigger("prefab.make");
        auto* library = editor.child<QListWidget>("prefabs");
        QTest::mouseClick(library->viewport(), Qt::LeftButton, {}, library->visualItemRect(library->item(0)).center());
        for (const Vec2 place : {Vec2{2, 7}, {4, 7}, {1.2F, 8}, {4.8F, 8}})
            editor.click(place);
        editor.typeInInspector("shape.restitution", "1.1");
        const auto bounces = [](const Body& body) {
            return body.name == "bumper" && body.shapes[0].restitution == 1.1F;
        };
        QCOMPARE(std::ranges::count_if(editor.design().bodies, bounces), 5);
    }

    static JointId addFlippers(EditorDriver& editor) {
        editor.draw("capsule", {kFlipperPivot, kFlipperPivot + Vec2{0.8F, -0.3F}});
        editor.typeInInspector("body.name", "flipper");
        editor.typeInInspector("shape.radius", "0.1");
        editor.draw("revolute", {kFlipperPivot});
        const JointId pin = editor.selectedJoint();
        for (const auto& [key, text] :
             {std::pair{"upperLimit", "50"}, {"lowerLimit", "0"}, {"motorSpeed", "700"}, {"maxMotorTorque", "2"}})
            editor.typeInInspector(QString("joint.") + key, text);
        bindKey(editor, kLeftShiftCode);
        editor.workspace().selection().set({.bodies = {named(editor, "flipper").id}});
        editor.trigger("arrange.mirrorImage");
        editor.typeInInspector("body.name", "right flipper");
        editor.draw("select", {editor.motion(editor.selectedBody()).position, {3.8F, 1.35F}});
        editor.workspace().selection().set({.joints = {JointId{number(pin) + 1}}});
        bindKey(editor, kRightShiftCode);

        return pin;
    }

    static void addMachinery(EditorDriver& editor) {
        editor.draw("box", {{1.5F, 4.6F}, {2.1F, 4.4F}});
        editor.draw("path", {{1.8F, 4.5F}, {2.4F, 4.5F}});
        QVERIFY(editor.design().bodies.find(editor.selectedBody())->followsPath());
        drawFixed(editor, "belt", {{0.4F, 3.8F}, {1.2F, 3.6F}});
        editor.trigger("arrange.conveyor");
        drawFixed(editor, "zone", {{0.5F, 5.5F}, {5.5F, 5}});
        tick(editor, "shape.sensor");
        drawFixed(editor, "drain", {{0.4F, 0.7F}, {5.6F, 0.35F}});
        tick(editor, "shape.sensor");
        editor.draw("circle", {{3, 5.9F}, {3.3F, 5.9F}});
        editor.typeInInspector("shape.radius", "15 cm");
        editor.typeInInspector("body.name", "ball");

        editor.key(Qt::Key_0, Qt::ControlModifier);
        editor.child<QToolButton>("addScript")->menu()->actions().constFirst()->trigger();
        auto* source = editor.child<QPlainTextEdit>("source");
        source->setFocus();
        source->selectAll();
        QTest::keyClicks(
            source,
            "local score, balls = 0, 1 function onStart() show('score', score) show('balls', balls) end "
            "function onContact(a, b) if a.name == 'ball' then a, b = b, a end if b.name ~= 'ball' then return end "
            "if a.name == 'zone' then score = score + 10 elseif a.name == 'drain' then balls = balls + 1 "
            "b.x, b.y, b.vx, b.vy = 2.5 + math.random(), 9.2, 0, 0 end onStart() end");
        editor.key(Qt::Key_Return, Qt::ControlModifier);
        editor.canvas.setFocus();
    }

    static void flip(EditorDriver& editor, int steps) {
        sendShift(&editor.canvas, QEvent::KeyPress, kLeftShiftCode);
        editor.workspace().simulation().setRunning(false);
        editor.step(steps);
        sendShift(&editor.canvas, QEvent::KeyRelease, kLeftShiftCode);
    }

private Q_SLOTS:
    void cleanup() {
        QSettings().clear();
        QDir(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/prefabs").removeRecursively();
    }

    void isBuiltPlayedRewoundSavedAndExported() {
        EditorDriver editor;
        importTable(editor);
        placeBumpers(editor);
        const JointId pin = addFlippers(editor);
        QCOMPARE(editor.design().joints.find(editor.selectedJoint())->forwardKey, "Right Shift");
        addMachinery(editor);
        const BodyId flipper = named(editor, "flipper").id;
        const BodyId ball = named(editor, "ball").id;

        editor.step(5);
        const std::int64_t early = editor.frame().step;
        const auto [earlyScore, earlyBall] = std::pair(score(editor), editor.motion(ball));
        editor.step(30);
        const float rest = editor.motion(flipper).angle;
        const std::int64_t pressed = editor.frame().step;
        flip(editor, 30);
        VERIFY_NEAR(editor.motion(flipper).angle - rest, 50 * kPi / 180, 0.02);
        editor.step(int(early + 600 - editor.frame().step));

        QCOMPARE_GT(score(editor).toInt(), earlyScore.toInt());
        QCOMPARE_GT(toQt(editor.frame().world->values.at(1).text()).toInt(), 1);

        editor.trigger("run.replayInputs");
        editor.workspace().simulation().seek(early);
        QVERIFY(score(editor) == earlyScore && editor.motion(ball) == earlyBall);

        editor.workspace().selection().set({.joints = {pin}});
        editor.typeInInspector("joint.maxMotorTorque", "*=20");
        editor.trigger("overlay.ghost");

        editor.step(int(pressed + 5 - early));
        const float ghostAngle = editor.frame().ghost->motionOf(flipper)->angle;

        QCOMPARE_GT(ghostAngle, rest + 0.05F);
        QCOMPARE_GT(editor.motion(flipper).angle, ghostAngle + 0.05F);
        editor.step(600);

        const QTemporaryDir elsewhere;
        const QString saved = elsewhere.filePath("table.topple.json");
        QVERIFY(editor.window.file().saveAs(editor.folder.filePath("table.topple.json")));
        QVERIFY(QFile::copy(editor.window.file().path(), saved) &&
                QDir(editor.folder.filePath("art")).removeRecursively());
        editor.step(300);
        QProcess process;
        process.start(programPath(), {"run", saved, "--steps", "300"});
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.readAllStandardError(), "");
        const QJsonObject report = QJsonDocument::fromJson(process.readAllStandardOutput()).object();
        QCOMPARE(report["hash"].toString(), toQt(motionHash(*editor.frame().world)));
        QCOMPARE(report["values"]["score"].toInt(), score(editor).toInt());

        const QString level = elsewhere.filePath("table.planck.json");
        QVERIFY(editor.window.sceneExporter().write({.path = level, .format = findFormat("planck")}));
        process.start("node", {sourcePath("tests/browser/support/load_planck.js"), level});
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.readAllStandardError() + process.readAllStandardOutput(), "16 bodies, 2 joints, 6 images\n");
    }

    void libraryHasThePrefabInAnotherScene() {
        EditorDriver editor;
        editor.draw("box", {{0, 2}, {2, 3}});
        editor.willFillIn([](QDialog& dialog) {
            dialog.findChild<QLineEdit*>("name")->setText("../a/b");
            dialog.findChild<QComboBox*>("pivot")->setCurrentText("Bottom left corner");
        });
        editor.trigger("prefab.make");
        editor.workspace().open({});
        editor.frame();
        auto* library = editor.child<QListWidget>("prefabs");
        QTRY_COMPARE(library->item(0)->text(), "../a/b\nin the library");
        QTest::mouseClick(library->viewport(), Qt::LeftButton, {}, library->visualItemRect(library->item(0)).center());
        editor.click({3, 3});
        QCOMPARE(editor.motion(editor.selectedBody()).position, (Vec2{4, 3.5F}));
        QCOMPARE(prefabsOf(editor.design()).size(), 1U);
    }
};

TOPPLE_TEST(PinballTest)
#include "pinball_test.moc"
