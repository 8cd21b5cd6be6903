#include "model/display/annotations.h"
#include "model/run/digest.h"

#include "model/systems/standard_systems.h"
#include "tests/support/lab.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"
#include "tests/support/scenes.h"

using namespace topple;
using namespace topple::test;

/// Paths, surfaces, emitters, bounds, events and replayed inputs, in both accuracies.
class MovingPartsTest : public QObject {
    Q_OBJECT

    Scene inAccuracy(Scene scene) const {
        scene.world.accuracy = accuracy_;
        return scene;
    }

    /// Its template is body 1.
    Scene sprinkler(Emitter emitter) const {
        Scene scene = inAccuracy({});
        emitter.templateId = scene.bodies.add({.enabled = false, .shapes = {Shape::circle(0.1F)}});
        ofKind<Emitter>(scene).add(std::move(emitter));
        return scene;
    }

    Accuracy accuracy_ = Accuracy::Auto;

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<bool>("isPlain");
        QTest::newRow("plain") << true;
        QTest::newRow("auto") << false;
    }
    void init() {
        QFETCH_GLOBAL(bool, isPlain);
        accuracy_ = isPlain ? Accuracy::Plain : Accuracy::Auto;
    }

    void pathIsFollowedAtItsSpeedInEachMode() {
        using enum PathMode;
        for (const auto& [mode, after] : {std::pair{Loop, Vec2{2.4F, 1.8F}}, {PingPong, {4, 1}}, {Once, {4, 3}}}) {
            Scene scene;
            scene.bodies.add({.type = BodyType::Kinematic,
                              .path = {{{0, 0}, {4, 0}, {4, 3}}, 2, mode},
                              .shapes = {Shape::box(1, 1)}});
            Lab lab(scene, accuracy_);
            lab.run(150);
            VERIFY_NEAR(distance(lab[1].position, {4, 1}), 0, 1e-3);
            lab.run(120);
            VERIFY_NEAR(distance(lab[1].position, after), 0, 1e-3);
        }
    }

    void platformCarriesItsRidersThroughEveryTurn() {
        for (const Vec2 end : {Vec2{4, 0}, Vec2{0, 4}}) {
            Scene scene;
            scene.bodies.add({.type = BodyType::Kinematic,
                              .path = {{{}, end}, 3, PathMode::PingPong},
                              .shapes = {Shape::box(2, 0.2F)}});
            scene.bodies.add(bodyAt({0, 0.35F}, Shape::box(0.5F, 0.5F)));
            scene.bodies.add(bodyAt({0, 0.85F}, Shape::box(0.5F, 0.5F)));
            Lab lab(scene, accuracy_);
            lab.run(600, [&] { VERIFY_NEAR(distance(lab[3].position - lab[1].position, {0, 0.85F}), 0, 0.06); });
        }
    }

    void conveyorBringsItsLoadToItsSpeedByFriction() {
        Scene scene;
        Shape belt = Shape::box(100, 1);
        belt.surfaceSpeed = 1.5F;
        scene.bodies.add(bodyAt({0, -0.5F}, belt, BodyType::Static));
        scene.bodies.add(bodyAt({0, 0.5F}, Shape::box(1, 1)));
        Lab lab(scene, accuracy_);
        lab.run(15);
        VERIFY_NEAR(lab[2].linearVelocity.x, 0.3 * 10 * 0.25, 0.06);
        lab.run(300);
        VERIFY_NEAR(lab[2].linearVelocity.x, 1.5, 1e-3);
    }

    void oneWayShapeIsPassedFromBelowAndLandedOn() {
        Scene scene;
        Shape ledge = Shape::box(6, 0.4F);
        ledge.oneWay = true;
        scene.bodies.add(bodyAt({0, 2}, ledge, BodyType::Static));
        scene.bodies.add({.start = {{-1, 0}, 0, {0, 9}}, .shapes = {Shape::box(1, 1)}});
        scene.bodies.add(
            {.start = {{1, 0}, 0, {0, 6.5F}}, .shapes = {Shape::circle(0.5F)}}); // It gets halfway through.
        Lab lab(scene, accuracy_);
        lab.run(180);
        VERIFY_NEAR(lab[2].position.y, 2.7, 0.02);
        QVERIFY(lab[3].position.y < -10);
    }

    void emitterKeepsItsRateLifetimeAndCap() {
        Lab lab(sprinkler({.position = {0, 8}, .rate = 10, .velocity = {3, 0}, .lifetime = 5}), accuracy_);
        lab.run(60);
        QCOMPARE(lab.state().scene.bodies.size(), 1U + 10);
        VERIFY_NEAR(lab.state().motions[1].position.x, 3, 1e-3);
        lab.run(600);
        QCOMPARE(lab.state().scene.bodies.size(), 1U + 50);

        Lab capped(sprinkler({.rate = 600, .spread = 20, .width = 50, .limit = 30}), accuracy_);
        capped.run(60);
        QCOMPARE(capped.state().scene.bodies.size(), 1U + 30);
    }

    void spreadFollowsTheSeed() {
        const auto hashFor = [&](int seed) {
            Rig rig(sprinkler({.rate = 20, .spread = 3, .seed = seed}));
            rig.run(60);
            return rig.hash();
        };
        QVERIFY(hashFor(1) == hashFor(1) && hashFor(1) != hashFor(2));
    }

    void emitterHoldsNoMoreAfterAnHour() {
        Scene scene = sprinkler({.rate = 2, .spread = 3, .lifetime = 1});
        scene.world.stepsPerSecond = 10;
        scene.world.subSteps = 1;
        Run run(scene, standardSystems());
        qsizetype early = 0;
        while (run.step() < 36'000) {
            QVERIFY(!run.advance());
            early = run.step() == 600 ? std::ssize(run.capture()) : early;
        }
        QVERIFY(std::ssize(run.capture()) <= early + 64 && run.scene().bodies.slotCount() <= 4);
    }

    void boundsTakeOutMovingBodiesOnly() {
        Scene scene = inAccuracy({.world = {.bounds = {{-5, -5}, {5, 5}}}});
        scene.bodies.add(bodyAt({}, Shape::circle(1)));
        scene.bodies.add(bodyAt({20, 0}, Shape::circle(1), BodyType::Static));
        Rig rig(scene);
        rig.run(55);
        QCOMPARE(rig.player.state()->scene.bodies.size(), 2U);
        rig.run(10);
        QCOMPARE(rig.player.moment().removed, std::vector{BodyId{1}});
        rig.player.seek(30);
        QCOMPARE(rig.player.state()->scene.bodies.size(), 2U);
    }

    void journalTellsWhatHappenedAndForgetsAFutureThatEnds() {
        using enum RunEvent::Type;
        Scene scene = inAccuracy(sceneWithFloor());
        Shape gate = Shape::box(4, 0.5F);
        gate.sensor = true;
        scene.bodies.add(bodyAt({0, 3}, gate, BodyType::Static));
        scene.bodies.add({.start = {{0, 5.5F}}, .mass = 2, .shapes = {Shape::circle(0.5F)}});
        scene.joints.add({.type = JointType::Weld, .bodyB = BodyId{3}, .anchorA = {0, 5.5F}, .breakForce = 1});
        Rig rig(scene);
        rig.run(120);
        const auto entries = rig.player.present().journal().read(~0U, 100);
        QVERIFY(std::ranges::equal(entries, std::array{Break, Contact, Separate, Contact}, {},
                                   [](const auto& entry) { return entry.event.type; }));
        QVERIFY(entries[1].event.sensor && !entries[3].event.sensor);
        VERIFY_NEAR(entries[3].step, 62, 2);
        VERIFY_NEAR(entries[3].event.impulse, 2 * 10, 1);
        QCOMPARE(rig.player.present().journal().read(Journal::kSensors, 100).size(), 2U);

        QVERIFY(marksOf(*rig.player.state()).empty());
        rig.player.seek(entries[1].step + 1);
        QCOMPARE(marksOf(*rig.player.state()).size(), 1U);
        rig.edit([](Draft& draft) { draft.scene.world.gravity = {}; });
        QCOMPARE(rig.player.present().journal().read(~0U, 100).size(), 2U);
    }

    void inputsPlayOnAfterAChangeOnlyIfAsked() {
        Scene scene = inAccuracy({.world = {.gravity = {}}});
        const BodyId id = scene.bodies.add({.mass = 1, .shapes = {Shape::circle(1)}});
        const ForceId engine = ofKind<Force>(scene).add({.body = id, .force = {2, 0}, .key = "Up"});
        for (const bool replayed : {false, true}) {
            Rig rig(scene);
            rig.player.setInputsReplayed(replayed);
            for (const Input& input :
                 std::vector<Input>{KeyChange{"Up", true}, KeyChange{"Up"}, Kick{id, {}, {0, 5}}}) {
                rig.run(60);
                rig.player.apply(input);
            }
            rig.run(60);
            rig.player.seek(30);
            rig.edit([&](Draft& draft) { draft.change(engine, [](Force& force) { force.force.x = 3; }); });
            rig.run(210);
            VERIFY_NEAR(distance(rig.motion(number(id)).linearVelocity, replayed ? Vec2{3, 5} : Vec2{}), 0, 1e-3);
            const QString hash = rig.hash();
            rig.player.seek(10);
            rig.player.seek(240);
            QCOMPARE(rig.hash(), hash);
            rig.player.reset();
            rig.run(240);
            VERIFY_NEAR(distance(rig.motion(number(id)).linearVelocity, replayed ? Vec2{3, 5} : Vec2{}), 0, 1e-3);
        }
    }
};

TOPPLE_TEST(MovingPartsTest)
#include "moving_parts_test.moc"
