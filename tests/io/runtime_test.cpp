#include "io/formats/disk.h"
#include "model/script/item_handles.h"
#include "tests/support/c_run.h"
#include "tests/support/lab.h"
#include "tests/support/paths.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"
#include "tests/support/scenes.h"

#include <QTest>

#include <cfenv>
#include <thread>

using namespace topple;
using namespace topple::test;

/// The C interface, as a game calls it.
class RuntimeTest : public QObject {
    Q_OBJECT

    static QByteArray exampleText(const QString& name) {
        return readFile(sourcePath("resources/examples/" + name + ".topple.json"));
    }

    /// Body 2 is a ball of 1 kg, 10 m above the floor. Up lifts it with 30 N.
    static Scene ballScene(Accuracy accuracy = Accuracy::Auto) {
        Scene scene = sceneWithFloor();
        scene.world.accuracy = accuracy;
        scene.world.gravity = {0, -10};
        Body ball = bodyAt({0, 10}, Shape::circle(0.5F));
        ball.name = "ball";
        ball.mass = 1;
        ball.extras.custom = {{"lives", std::int64_t{3}}, {"team", std::string("red")}};
        ofKind<Force>(scene).add({.body = scene.bodies.add(ball), .force = {0, 30}, .key = "Up"});
        return scene;
    }

    static bool failedWith(bool succeeded, const QString& words) {
        if (!QString(topple_error()).contains(words))
            qWarning() << topple_error();
        return !succeeded && QString(topple_error()).contains(words);
    }

private Q_SLOTS:
    void keysAndSettingsActInEitherOrder_data() {
        QTest::addColumn<Accuracy>("accuracy");
        QTest::newRow("auto") << Accuracy::Auto;
        QTest::newRow("plain") << Accuracy::Plain;
    }

    /// A setting at step 0 builds the run anew, which must not lose the key.
    void keysAndSettingsActInEitherOrder() {
        QFETCH(const Accuracy, accuracy);
        const CRun run(ballScene(accuracy));
        QVERIFY(topple_key(run, "ArrowUp", true) && topple_set(run, "ball.mass", 2) && topple_step(run, 60));
        VERIFY_NEAR(run.number("ball.vy"), 30.0 / 2 - 10, 1e-3);
        QVERIFY(topple_set(run, "ball.mass", 1) && topple_step(run, 30));
        VERIFY_NEAR(run.number("ball.vy"), 15, 1e-3);
        QVERIFY(topple_key(run, "up", false) && topple_set(run, "ball.vy", 0) && topple_step(run, 30));
        VERIFY_NEAR(run.number("ball.vy"), -5, 1e-3);
        QCOMPARE(run.number("time"), 2.0);
        QVERIFY(topple_reset(run));
        QCOMPARE(run.number("ball.y"), 10.0);
    }

    void valuesOfEachTypeAreReadAndSet() {
        const CRun run(ballScene());
        QVERIFY(topple_step(run, 1) && topple_set(run, "ball.lives", 2) && topple_set_text(run, "ball.team", "blå"));
        QVERIFY(topple_set_text(run, "#2.color", "#102030") && topple_set_text(run, "ball.type", "static"));
        QVERIFY(topple_set(run, "ball.bullet", 1));
        const CRun saved{QByteArray(topple_save(run))};
        QCOMPARE(saved.number("#2.lives"), 2.0);
        QCOMPARE(saved.get("ball.team").text, "blå");
        QCOMPARE(saved.get("ball.color").text, "#102030");
        QCOMPARE(saved.get("ball.type").text, "static");
        QVERIFY(saved.get("ball.bullet").type == ToppleFlag && saved.number("ball.bullet") == 1);
        QCOMPARE(saved.get("#99.x").type, ToppleNone);
    }

    void aPlayThroughGoesOnFromASavedMomentWithWhatItHolds_data() {
        QTest::addColumn<QByteArray>("lines");
        QTest::newRow("a key") << QByteArray("{'step': 2, 'key': 'Up', 'down': true}\n"
                                             "{'step': 40, 'key': 'Up', 'down': false}");
        QTest::newRow("a key that is up again") << QByteArray("{'step': 2, 'key': 'Up', 'down': true}\n"
                                                              "{'step': 9, 'key': 'Up', 'down': false}");
        QTest::newRow("a grab") << QByteArray("{'step': 0, 'grab': 'ball'}\n{'step': 1, 'drag': [1, 10]}\n"
                                              "{'step': 2, 'drag': [2, 11]}");
    }

    void aPlayThroughGoesOnFromASavedMomentWithWhatItHolds() {
        QFETCH(QByteArray, lines);
        lines.replace('\'', '"');
        const CRun whole(ballScene());
        QVERIFY(topple_play(whole, lines) && topple_step(whole, 20));
        const CRun resumed{QByteArray(topple_save(whole))};
        QVERIFY(topple_play(resumed, lines) && QByteArray(topple_warnings(resumed)).contains("skipped"));
        QVERIFY(topple_step(whole, 40) && topple_step(resumed, 40));
        VERIFY_NEAR(resumed.number("ball.x"), whole.number("ball.x"), 0.01);
        VERIFY_NEAR(resumed.number("ball.y"), whole.number("ball.y"), 0.01);
        QVERIFY(topple_play(resumed, ""));
        QCOMPARE(topple_warnings(resumed), "");
    }

    void existsSaysWhatIsLeftInTheRun() {
        Scene scene = ballScene();
        ofKind<Label>(scene).add({.name = "tag", .text = "A ball", .body = BodyId{2}});
        ofKind<Script>(scene).add({.source = "after(0.5, function() body('ball'):shatter() end)"});
        const CRun run(scene);
        const auto state = [&] {
            return QList{run.number("tag.exists"), run.number("ball.exists"), run.number("#2.exists")};
        };
        QVERIFY2(topple_step(run, 10), topple_error());
        QCOMPARE(state(), QList({1.0, 1.0, 1.0}));
        QVERIFY2(topple_step(run, 30), topple_error());
        QVERIFY(state() == QList({0.0, 0.0, 0.0}) && run.get("ball.exists").type == ToppleFlag);
    }

    void refusalsNameTheCauseAndChangeNothing() {
        Scene scene = ballScene();
        for (const float x : {3.0F, 5.0F})
            scene.bodies.add({.name = "twin", .start = {{x, 1}}, .shapes = {Shape::circle(0.5F)}});
        const CRun run(scene);
        QVERIFY(topple_step(run, 5));
        const QByteArray before = topple_save(run);
        ToppleValue value;
        QVERIFY(failedWith(topple_get(run, "bal.x", &value), "\"bal.x\": no value has this name"));
        QVERIFY(failedWith(topple_get(run, "twin.x", &value), "several"));
        QVERIFY(failedWith(topple_get(run, "#2.colour2", &value), "has no such value"));
        QVERIFY(failedWith(topple_set(run, "ball.mass", -1), "\"ball.mass\": must"));
        QVERIFY(failedWith(topple_set(run, "ball.vx", NAN), "ball.vx"));
        QVERIFY(failedWith(topple_set(run, "ball.team", 1), "cannot be set"));
        QVERIFY(failedWith(topple_set_text(run, "ball.type", "solid"), "static, kinematic, dynamic"));
        QVERIFY(failedWith(topple_set_text(run, "ball.mass", "2"), "ball.mass"));
        QVERIFY(failedWith(topple_control(run, "Speed", 1), "no control"));
        QVERIFY(failedWith(topple_pointer(run, INFINITY, 0, true), "pointer"));
        QVERIFY(failedWith(topple_step(run, -1), "negative"));
        QVERIFY(failedWith(topple_key(run, nullptr, true), "NULL"));
        QVERIFY(failedWith(topple_step(nullptr, 1), "no run"));
        QVERIFY(failedWith(run.restore("{\n\"format\": \"topple\",,"), "line 2"));
        QVERIFY(
            failedWith(run.restore(R"({"format": "topple", "version": 3, "bodies": [{"mass": "x"}]})"), "bodies[0]"));
        QVERIFY(failedWith(CRun(QByteArray("{\"body\": []}")) != nullptr, "topple convert"));
        QCOMPARE(topple_save(run), before);
    }

    void controlOfAStartBeginsTheThrowAnew() {
        const CRun run(exampleText("20-projectile"));
        QVERIFY(topple_step(run, 20) && topple_control(run, "Speed", 8) && topple_control(run, "Angle", 30));
        QCOMPARE(run.number("time"), 0.0);
        QVERIFY(topple_step(run, 200));
        VERIFY_NEAR(run.number("ball.x"), 64 * std::sin(kPi / 3) / 9.81, 0.02);
    }

    void pointerDragsTheBodyUnderIt() {
        const CRun run(ballScene());
        QVERIFY(topple_pointer(run, 0, 10, true) && topple_pointer(run, 3, 8, true) && topple_step(run, 120));
        VERIFY_NEAR(run.number("ball.x"), 3, 0.05);
        VERIFY_NEAR(run.number("ball.y"), 8, 0.2);
        // A pointer that went down beside the ball does not take it by passing over it.
        QVERIFY(topple_pointer(run, 0, 0, false) && topple_pointer(run, 9, 9, true) && topple_pointer(run, 3, 8, true));
        QVERIFY(topple_step(run, 120));
        VERIFY_NEAR(run.number("ball.y"), 0.5, 0.02);
    }

    void posesAndEventsTellOfSpawnedBodies() {
        Scene scene = ballScene();
        const BodyId drop = scene.bodies.add({.name = "drop", .enabled = false, .shapes = {Shape::circle(0.1F)}});
        ofKind<Script>(scene).add({.source = "function onStart() spawn('drop', 4, 5.1) print('hi') end\n"
                                             "function onContact() show('hit', true) end"});
        const CRun run(scene);
        QCOMPARE(run.get("hit").type, ToppleNone);
        QVERIFY(topple_step(run, 70));
        std::size_t count = 0;
        const ToppleEvent* events = topple_events(run, &count);
        QCOMPARE(count, 3U);
        QVERIFY(events[0].type == ToppleSpawn && events[0].b == number(drop) && events[0].step == 1);
        QCOMPARE(events[1].text, "hi");
        QVERIFY(events[2].type == ToppleContact && events[2].b == events[0].a && std::abs(events[2].step - 60) <= 1);

        const QByteArray prefix = '#' + QByteArray::number(events[0].a);
        QVERIFY(topple_set(run, QByteArray(prefix + ".x"), 7));
        QVERIFY(failedWith(topple_set(run, QByteArray(prefix + ".mass"), 7), "template"));
        QVERIFY(topple_set(run, "drop.friction", 0.75) && run.number(QByteArray(prefix + ".friction")) == 0.75);
        QVERIFY(failedWith(topple_set(run, "drop.x", 1), "several"));
        ToppleValue value;
        QVERIFY(failedWith(topple_get(run, "drop", &value), "no value"));
        const TopplePose* poses = topple_poses(run, &count);
        QCOMPARE(count, 3U);
        QVERIFY(poses[2].id == events[0].a && poses[2].x == 7 && poses[1].y == float(run.number("ball.y")));
        QCOMPARE(run.number("hit"), 1.0);
    }

    void haltLeavesTheLastGoodStep() {
        Scene scene = ballScene();
        ofKind<Script>(scene).add({.source = "function onStep()\n  while time() > 0.1 do end\nend"});
        const CRun run(scene);
        QVERIFY(failedWith(topple_step(run, 60), "halted at step 7: script 1, line 2"));
        QCOMPARE(run.number("time"), 7.0 / 60);
        QVERIFY(topple_reset(run) && topple_step(run, 5));

        ofKind<Script>(scene).add({.source = "\nfunction ("});
        QVERIFY(QString(topple_warnings(CRun(scene))).startsWith("script 2, line 2"));
    }

    void runsOnSeveralThreadsIgnoreEachOtherAndTheHostsRounding() {
        std::array<QString, 4> hashes;
        const auto sceneOf = [](std::size_t index) {
            Scene scene = withEveryActor(everyJointScene());
            scene.world.accuracy = index % 2 ? Accuracy::Auto : Accuracy::Plain;
            return scene;
        };
        {
            std::array<std::jthread, 4> threads;
            for (std::size_t i = 0; i < hashes.size(); ++i) {
                threads[i] = std::jthread([&hashes, i, text = writeScene({sceneOf(i)})] {
                    std::fesetround(FE_UPWARD);
                    const CRun run(text);
                    topple_step(run, 40);
                    hashes[i] = std::fegetround() == FE_UPWARD ? run.hash() : "the rounding was not put back";
                });
            }
        }
        for (std::size_t i = 0; i < hashes.size(); ++i) {
            Rig rig(sceneOf(i));
            QVERIFY(rig.run(40));
            QCOMPARE(hashes[i], rig.hash());
        }
    }

    void everyItemHasAHandleOfItsOwn() {
        script::ItemHandles handles;
        ItemRefs items{{}, {ItemKind::Body, number(kWorld)}, {ItemKind::Body, kMaxId}, {ItemKind::Joint, 0}};
        for (const std::uint32_t index : {0U, 1U, 222U, 223U, 224U, 5000U})
            items.emplace_back(ItemKind::Shape, kMaxId, index);
        std::set<std::uint32_t> seen;
        for (const ItemRef item : items) {
            QVERIFY(seen.insert(handles.handleOf(item)).second);
            QVERIFY(handles.itemOf(handles.handleOf(item)) == item);
        }
    }
};

TOPPLE_TEST(RuntimeTest)
#include "runtime_test.moc"
