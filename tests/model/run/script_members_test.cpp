#include "io/formats/disk.h"
#include "io/formats/registry.h"
#include "model/display/draw_list.h"
#include "model/display/live_text.h"
#include "model/systems/run_warnings.h"
#include "model/workspace/qt_text.h"
#include "tests/support/lab.h"
#include "tests/support/paths.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"
#include "tests/support/scenes.h"

#include <QDir>

#include <random>

using namespace topple;
using namespace topple::test;

class ScriptMembersTest : public QObject {
    Q_OBJECT

    static Scene caseNamed(const QString& name) {
        return readSceneFile(sourcePath("tests/fixtures/cases/" + name + ".topple.json")).file.design;
    }

    static Scene running(Scene scene, const QString& source) {
        ofKind<Script>(scene) = {};
        ofKind<Script>(scene).add({.source = toStd(source)});
        return scene;
    }

    static QStringList printedIn(Player& player) {
        QStringList lines;
        for (const Journal::Entry& entry : player.present().journal().read(1U << int(RunEvent::Type::Print), 1000))
            lines << toQt(entry.event.text);
        return lines;
    }

    /// Or why it halts.
    static QString printedAtStart(const Scene& scene, const QString& statements) {
        Rig rig(running(scene, "function onStart() " + statements + " end"));
        const auto halt = rig.player.advance();
        return halt ? toQt(halt->reason) : printedIn(rig.player).join('\n');
    }

    static QString warningsText(const Scene& scene) {
        QStringList all;
        for (const Warning& warning : allWarningsOf(scene))
            all << toQt(warning.problem.text());
        return all.join('\n');
    }

    static int spritesOnCopies(const WorldState& state) {
        DrawList drawList;
        drawList.follow(state, patchBetween({}, state.scene));
        int count = 0;
        for (Slot slot = state.firstSpawnedSlot; slot < state.scene.bodies.slotCount(); ++slot)
            count += drawList.at(slot) ? int(drawList.at(slot)->sprites.size()) : 0;
        return count;
    }

private Q_SLOTS:
    void customPropertyHidesAnyBuiltInKey() {
        Scene scene = caseNamed("points-shadowed");
        QCOMPARE(printedAtStart(scene, "print(body('sling').points, body('wall').points, body('car').speed, "
                                       "body('wall').speed, body('wall').hp, body('wall').number, world.bounds)"),
                 "5 nil 7 0.0 nil nil nil");
        for (const char* name : {"x", "id", "name", "mass", "type", "friction", "exists", "kick", "shape"}) {
            const BodyId id = scene.bodies.add({.extras = {.custom = {{name, std::string("mine")}}}});
            const QString body = QString("local b = body(%1) ").arg(number(id));
            QCOMPARE(printedAtStart(scene, body + QString("print(b.%1, b:get('%1'))").arg(name)), "mine mine");
            QCOMPARE(
                printedAtStart(scene, body + QString("b.%1 = 7 print(b.%1, body(%2).%1)").arg(name).arg(number(id))),
                "7 7");
        }
        scene.world.extras.custom = {{"wind", Vec2{0.3F, 2}}};
        QCOMPARE(printedAtStart(scene, "print(world.wind.x, world.wind.y)"), "0.3 2.0");
    }

    void pinballScoresOnlyItsCustomPoints() {
        Rig rig(readSceneFile(sourcePath("resources/examples/18-pinball.topple.json")).file.design);
        const Scene& scene = rig.player.design();
        std::int64_t score = 0;
        for (int step = 0; step < 600; ++step) {
            QVERIFY(rig.run(1));
            for (const RunEvent& event : rig.player.present().events()) {
                if (event.type != RunEvent::Type::Contact || scene.bodies.find(BodyId{event.b})->name != "ball")
                    continue;
                const QString name = toQt(scene.bodies.find(BodyId{event.a})->name);
                score += name == "target" ? 100 : name == "bumper" ? 10 : name.endsWith("sling") ? 5 : 0;
            }
        }
        QVERIFY(score > 0);
        QCOMPARE(rig.player.state()->values.at(0).text(), std::to_string(score));
    }

    void typedNumbersEqualThemselves() {
        std::mt19937 random(1);
        for (int trial = 0; trial < 60; ++trial) {
            const QString typed = QString::number((1 + random() % 999'999) / std::pow(10, 4 + random() % 5), 'g', 6);
            const float value = typed.toFloat();
            Scene scene;
            Body body{.start = {{value, 0}, 0, {0, value}}, .mass = value, .shapes = {Shape::circle(1)}};
            body.shapes[0].friction = value;
            const BodyId id = scene.bodies.add(body);
            const BodyId ramp =
                scene.bodies.add({.type = BodyType::Static, .start = {{}, float(value / shownScale(Unit::Radian))}});
            ofKind<Control>(scene).add({.value = value});
            ofKind<Control>(scene).add({.ofBody = id, .property = "shape.friction"});
            ofKind<Control>(scene).add({.ofBody = ramp, .property = "angle"});
            QCOMPARE(
                printedAtStart(scene, QString("local b, n = body(1), %1 b.linearDamping = n "
                                              "for i, read in ipairs({b.x, b.vy, b.mass, b.friction, b.linearDamping, "
                                              "control(1), control(2), control(3)}) do "
                                              "if read ~= n then print(i, read, n) end end")
                                          .arg(typed)),
                "");
        }
    }

    void motionEqualsWhatWasSetAndIsOtherwiseExact() {
        Scene scene;
        scene.bodies.add({.shapes = {Shape::circle(1)}});
        QCOMPARE(
            printedAtStart(scene, "local b = body(1) b.vx, b.y = 0.3, 1 / 3 print(b.vx == 0.3, b.speed == 0.3, b.y)"),
            "true true 0.33333334326744");
    }

    void typedMassOfABodyThatIsNotDynamicIsReadAsInALabel() {
        for (const BodyType type : {BodyType::Static, BodyType::Kinematic}) {
            Scene scene;
            const BodyId typed = scene.bodies.add({.type = type, .mass = 2.5F, .shapes = {Shape::circle(1)}});
            const BodyId other = scene.bodies.add({.type = type, .shapes = {Shape::circle(1)}});
            QCOMPARE(printedAtStart(scene, "print(body(1).mass, body(2).mass)"), "2.5 0.0");
            const WorldState state = WorldState::of(scene);
            QCOMPARE(LiveText(state).of({.text = "{mass}", .body = typed}), "2.50 kg");
            QCOMPARE(LiveText(state).of({.text = "{mass}", .body = other}), "0.00 kg");
        }
    }

    void controlOfAMassThatFollowsFromTheShapesIsRead() {
        Scene scene;
        ofKind<Control>(scene).add({.ofBody = scene.bodies.add({.shapes = {Shape::box(1, 2)}}), .property = "mass"});
        QCOMPARE(printedAtStart(scene, "print(control(1))"), "2.0");
    }

    void memberThatNoItemHasIsToldOnceAlsoAfterRewinding() {
        Rig rig(running(caseNamed("points-shadowed"),
                        "function onStep() local b = body('wall')\nreturn b.velocity, b.hp, b.radius, b.template end"));
        QVERIFY(rig.run(50) && rig.player.seek(25) && rig.run(50));
        QCOMPARE(printedIn(rig.player), {"warning: script 1, line 2: no body has a member \"velocity\", so it is nil"});
        QVERIFY(printedAtStart(caseNamed("points-shadowed"), "body(1).locked = true").contains("does nothing"));
    }

    void slipsInTheSourceAreWarnedOf_data() {
        QTest::addColumn<QString>("warning");
        QTest::newRow("function onstep() end")
            << "script 1, line 1: onstep is never called; the handler is named onStep";
        QTest::newRow("on_contact = function() end") << "the handler is named onContact";
        QTest::newRow("function onSeperate() end") << "the handler is named onSeparate";
        QTest::newRow("function start() end") << "the handler is named onStart";
        QTest::newRow("function onCollision() end") << "the handlers are onStart, ";
        QTest::newRow("function update() end") << "update is never called";
        QTest::newRow("local function onStep() end") << "cannot be local";
        QTest::newRow("function onStep() return body(1).fricton end") << "did you mean friction?";
        QTest::newRow("function onStep() body(1):Remove() end") << "did you mean remove?";
        QTest::newRow("function onStep() return keyDown('a') end") << "no key is named \"a\"";
        QTest::newRow("function onStep() return body('Walls'), body('optional') end") << "did you mean \"wall\"?";
        QTest::newRow("function update() end function onStep() update() end") << "";
        QTest::newRow("function spare() end -- function onstep() end") << "";
        QTest::newRow(
            "t = {speeds = 1} t.angles = 2 function onStep() return t.speeds .. t.angles, t.Up, body(1).hp end")
            << "";
    }
    void slipsInTheSourceAreWarnedOf() {
        QFETCH(QString, warning);
        const QString said = warningsText(running(caseNamed("points-shadowed"), QTest::currentDataTag()));
        QVERIFY2(warning.isEmpty() ? said.isEmpty() : said.contains(warning), qPrintable(said));
    }

    void examplesAndRecipesHaveNoSlips() {
        for (const QFileInfo& file : QDir(sourcePath("resources/examples")).entryInfoList(QDir::Files))
            QCOMPARE(warningsText(readSceneFile(file.filePath()).file.design), "");
        for (const QFileInfo& file : QDir(sourcePath("resources/recipes")).entryInfoList(QDir::Files))
            QCOMPARE(warningsText(running({}, readFile(file.filePath()))), "");
    }

    void motorWithoutStrengthIsGivenSomeByDrive() {
        Scene scene;
        const BodyId wheel = scene.bodies.add({.shapes = {Shape::circle(1)}});
        scene.joints.add({.bodyB = wheel});
        Rig rig(running(scene, "function onStart() joint(1):drive(3) end"));
        QVERIFY(rig.run(60));
        VERIFY_NEAR(rig.motion(1).angularVelocity, 3, 1e-3);
    }

    void copiesKeepTheImagesOfATemplateThatHasLeft() {
        Rig rig(caseNamed("copy-loses-art-when-template-removed"));
        QVERIFY(rig.run(1));
        const auto first = rig.player.state();
        QVERIFY(rig.run(1) && !first->scene.bodies.contains(BodyId{2}) && problemsOf(first->scene).empty());
        QCOMPARE(spritesOnCopies(*first), 2);
        QVERIFY(ofKind<Image>(rig.player.state()->scene).changesSince(ofKind<Image>(first->scene)).empty());

        SceneFile saved = readScene(rig.save()).file;
        for (const bool isExact : {true, false}) {
            Player player;
            QCOMPARE(player.open(saved.design, saved.moment).empty(), isExact);
            QCOMPARE(spritesOnCopies(*player.state()), 2);
            saved.moment->engine.reset();
        }
    }

    void emitterGoesOnWhenItsTemplateHasLeft() {
        for (const Accuracy accuracy : {Accuracy::Auto, Accuracy::Plain}) {
            Scene scene = running(caseNamed("copy-loses-art-when-template-removed"),
                                  "function onStart() body(2):remove() end "
                                  "function onStep() if time() > 0 then emitter(1).limit = 3 end end");
            scene.world.accuracy = accuracy;
            ofKind<Emitter>(scene).add({.templateId = BodyId{2}, .rate = 10, .velocity = {20, 0}});
            Rig rig(scene);
            QVERIFY(rig.run(40));
            const SceneFile saved = readScene(rig.save()).file;
            Player resumed;
            QCOMPARE(resumed.open(saved.design, saved.moment), "");
            for (int step = 0; step < 20; ++step)
                QVERIFY(rig.run(1) && !resumed.advance());
            QVERIFY(resumed.moment() == rig.player.moment());
            const WorldState& state = *resumed.state();
            QCOMPARE(std::ranges::max(resumed.moment().spawned, {},
                                      [](const SpawnedBody& spawned) { return spawned.spawnInfo.step; })
                         .spawnInfo.step,
                     54);
            QVERIFY(spritesOnCopies(state) == 3 && ofKind<Emitter>(state.scene).size() == 1);
            QVERIFY(problemsOf(sceneAt(state.scene, state.moment(60))).empty());
        }
    }
};

TOPPLE_TEST(ScriptMembersTest)
#include "script_members_test.moc"
