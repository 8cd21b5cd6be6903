#include "model/fields/probes.h"
#include "model/scene/diagnostics/warnings.h"
#include "model/workspace/qt_text.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"
#include "tests/support/scenes.h"

#include <QTest>

#include <random>

using namespace topple;
using namespace topple::test;

class LiveEditTest : public QObject {
    Q_OBJECT

    static Scene restingBox() {
        Scene scene = sceneWithFloor();
        scene.bodies.add(bodyAt({0, 0.5F}, Shape::box(1, 1)));
        return scene;
    }

    static void changeBody(Rig& rig, std::uint32_t id, const std::function<void(Body&)>& change) {
        QVERIFY(!rig.edit([&](Draft& draft) { draft.change(BodyId{id}, change); }));
    }

private Q_SLOTS:
    void frictionReachesExistingContacts() {
        const float slope = 20 * kPi / 180;
        Scene scene;
        for (Body body :
             {bodyAt({}, Shape::box(40, 1), BodyType::Static), bodyAt(rotated({0, 1.01F}, slope), Shape::box(1, 1))}) {
            body.start.angle = slope;
            body.shapes[0].friction = 1;
            scene.bodies.add(body);
        }
        Rig rig(scene);
        rig.run(120);
        const Motion resting = rig.motion(2);
        QVERIFY(!resting.awake);
        changeBody(rig, 2, [](Body& body) { body.shapes[0].friction = 0; });
        rig.run(60);
        QVERIFY(std::abs(distance(rig.motion(2).position, resting.position) - 1.72F) < 0.05F);
    }

    void sleeperFallsWhenItsSupportGoes() {
        const std::vector<std::function<void(Draft&)>> edits{
            [](Draft& draft) { draft.setMotion(BodyId{1}, {.y = -4.5F}); },
            [](Draft& draft) { draft.remove({BodyId{1}}); },
            [](Draft& draft) { draft.change(BodyId{1}, [](Body& body) { body.shapes[0].sensor = true; }); },
            [](Draft& draft) { draft.change(BodyId{1}, [](Body& body) { body.shapes[0].mask = 1U << 31; }); },
            [](Draft& draft) { draft.change(BodyId{1}, [](Body& body) { body.enabled = false; }); },
        };
        for (const auto& edit : edits) {
            Rig rig(restingBox());
            rig.run(100);
            QVERIFY(!rig.motion(2).awake);
            rig.edit(edit);
            rig.run(2);
            QVERIFY(rig.motion(2).linearVelocity.y < -0.15F);
        }
    }

    void gravityWakesSleepers() {
        Rig rig(restingBox());
        rig.run(100);
        rig.edit([](Draft& draft) { draft.scene.world.gravity = {0, 5}; });
        rig.run(60);
        QVERIFY(rig.motion(2).position.y > 2.9F);
    }

    void springKeepsItsFrequency() {
        Scene scene;
        scene.world.allowSleep = false;
        const BodyId bob = scene.bodies.add(bodyAt({0, -2}, Shape::circle(0.5F)));
        scene.joints.add({.type = JointType::Distance, .bodyB = bob, .length = 2, .frequency = 1, .dampingRatio = 1});
        Rig rig(scene);
        for (const float density : {1.0F, 2.0F}) {
            changeBody(rig, 1, [&](Body& body) { body.shapes[0].density = density; });
            rig.run(400);
            QVERIFY(std::abs(rig.motion(1).position.y + 2.253F) < 0.001F);
            QVERIFY(std::abs(length(rig.player.state()->joints[0].force) - density * 7.854F) < 0.01F);
        }
    }

    /// The force in the rod shows the mass that the engine really uses.
    void massOverrideSurvivesOtherEdits() {
        Scene scene;
        scene.joints.add(
            {.type = JointType::Distance, .bodyB = scene.bodies.add(bodyAt({0, -1}, Shape::circle(0.5F)))});
        Rig rig(scene);
        rig.run(5);
        changeBody(rig, 1, [](Body& body) { body.mass = 50; });
        changeBody(rig, 1, [](Body& body) { body.fixedRotation = true; });
        changeBody(rig, 1, [](Body& body) { body.shapes[0].radius = 0.2F; });
        changeBody(rig, 1, [](Body& body) { body.type = BodyType::Static; });
        rig.document.undo();
        rig.run(10);
        QCOMPARE(measure({BodyId{1}, "mass"}, *rig.player.state()), 50.0);
        QVERIFY(std::abs(measure({JointId{1}, "force"}, *rig.player.state()) - 500) < 0.1);
    }

    void gearGoesWithAnyOfItsPartsAndOneUndoRestoresIt() {
        const Scene scene = everyJointScene();
        Rig rig(scene);
        for (std::uint32_t part = 0; part < 6; ++part) {
            QVERIFY(rig.run(10));
            rig.edit(
                [&](Draft& draft) { part < 4 ? draft.remove({BodyId{2 + part}}) : draft.remove({JointId{part - 3}}); });
            QVERIFY(!rig.document.scene().joints.contains(JointId{3}));
            QVERIFY(rig.run(3));
            rig.document.undo();
            QVERIFY(rig.document.scene() == scene);
            QVERIFY(rig.run(3));
            QVERIFY(rig.player.state()->readingOf(JointId{3})->torque != 0);
        }
    }

    void gearRestsWhileItsBodyCannotBeDriven() {
        Rig rig(everyJointScene());
        rig.run(10);
        for (const std::uint32_t id : {2, 3}) {
            changeBody(rig, id, [&](Body& body) {
                id == 2 ? void(body.enabled = false) : void(body.type = BodyType::Kinematic);
            });
            QVERIFY(rig.run(5));
            QCOMPARE(rig.player.state()->readingOf(JointId{3})->torque, 0.0F);
            QVERIFY(toQt(warningsOf(rig.document.scene()).front().problem.cause).contains("gear does nothing"));
            rig.document.undo();
        }
    }

    void filtersHaveThirtyTwoBits() {
        const auto lands = [](std::uint32_t category, std::uint32_t mask, int floorGroup, int boxGroup) {
            Rig rig(restingBox());
            changeBody(rig, 1,
                       [&](Body& body) { body.shapes[0].category = category, body.shapes[0].group = floorGroup; });
            changeBody(rig, 2, [&](Body& body) { body.shapes[0].mask = mask, body.shapes[0].group = boxGroup; });
            rig.run(40);
            return rig.motion(2).position.y > 0;
        };
        QVERIFY(lands(1U << 31, 1U << 31, 0, 0));
        QVERIFY(!lands(1U << 31, 1U << 30, 0, 0));
        QVERIFY(lands(1, 1, -40'000, -40'000 - 65'536));
        QVERIFY(!lands(1, 1, -40'000, -40'000));
    }

    void bodiesCollideOnceTheirJointIsGone() {
        Scene scene;
        scene.world.gravity = {};
        const BodyId first = scene.bodies.add(bodyAt({}, Shape::circle(1)));
        scene.joints.add(
            {.type = JointType::Distance, .bodyA = first, .bodyB = scene.bodies.add(bodyAt({1, 0}, Shape::circle(1)))});
        Rig rig(scene);
        rig.run(50);
        rig.edit([](Draft& draft) { draft.remove({JointId{1}}); });
        rig.run(30);
        QVERIFY(distance(rig.motion(1).position, rig.motion(2).position) > 1.9F);
    }

    void chainsAreSolidWhereTheySay() {
        const auto holds = [](float direction, ChainSide side) {
            Scene scene;
            scene.bodies.add(bodyAt({}, Shape::chain({{-5 * direction, 0}, {0, 0}, {5 * direction, 0}}, false, side),
                                    BodyType::Static));
            scene.bodies.add(bodyAt({1, 2}, Shape::circle(0.5F)));
            Rig rig(scene);
            rig.run(120);
            return std::abs(rig.motion(2).position.y - 0.5F) < 0.02F;
        };
        QVERIFY(holds(1, ChainSide::Both) && holds(-1, ChainSide::Both));
        QVERIFY(holds(1, ChainSide::Left) && holds(-1, ChainSide::Right));
        QVERIFY(!holds(1, ChainSide::Right));
    }

    void masslessBodyStillLands() {
        Rig rig(restingBox());
        changeBody(rig, 2, [](Body& body) { body.shapes[0].density = 0, body.start.position.y = 3; });
        rig.run(120);
        QVERIFY(std::abs(rig.motion(2).position.y - 0.51F) < 0.02F);
        QVERIFY(toQt(warningsOf(rig.document.scene()).front().problem.cause).contains("no mass"));
    }

    void keysDriveMotorsAndStrainBreaksJoints() {
        Scene scene;
        scene.joints.add({.bodyB = scene.bodies.add(bodyAt({}, Shape::circle(1))),
                          .enableMotor = true,
                          .motorSpeed = 2,
                          .maxMotorTorque = 1000,
                          .forwardKey = "D",
                          .reverseKey = "A",
                          .brakeWhenIdle = true,
                          .breakForce = 40.0F});
        Rig rig(scene);
        for (const auto& [change, spin] :
             {std::pair{KeyChange{"X", true}, 0}, {{"A", true}, -2}, {{"A", false}, 0}, {{"D", true}, 2}}) {
            rig.player.apply(change);
            rig.run(50);
            QVERIFY(std::abs(rig.motion(1).angularVelocity - float(spin)) < 1e-3F);
        }
        changeBody(rig, 1, [](Body& body) { body.mass = 5; });
        rig.run(30);
        QVERIFY(rig.player.moment().brokenJoints == std::vector{JointId{1}});
        QVERIFY(rig.motion(1).position.y < -1);
        rig.player.seek(150);
        QVERIFY(!rig.player.state()->joints[0].broken);
    }

    void crowdOnOneSpotIsRefusedButAGreatPileIsNot() {
        Rig rig(restingBox());
        rig.run(3);
        rig.edit([](Draft& draft) {
            for (int i = 0; i < 2000; ++i)
                draft.add(bodyAt({0, 5}, Shape::circle(0.5F)));
        });
        QVERIFY(toQt(rig.player.advance()->reason).contains("one spot"));
        rig.document.undo();
        QVERIFY(rig.run(3));
        QVERIFY(!Engine(pyramidScene(100)).crowding());
    }

    void sandIsNoCrowd() {
        Scene scene = sceneWithFloor();
        for (int i = 0; i < 4000; ++i) {
            const auto [row, column] = std::div(i, 100);
            scene.bodies.add(bodyAt({0.04F * float(column), 0.02F + 0.04F * float(row)}, Shape::circle(0.02F)));
        }
        QVERIFY(Rig(scene).run(2));
    }

    void crowdThatGathersHaltsTheRun() {
        Scene scene;
        scene.world.gravity = {};
        for (int i = 0; i < 1200; ++i) {
            const Vec2 start = rotated({3 + float(i % 5), 0}, float(i));
            Body body = bodyAt(start, Shape::circle(0.01F));
            body.shapes[0].sensor = true;
            body.start.linearVelocity = start * -15; // All meet after four steps.
            scene.bodies.add(body);
        }
        // Box2D's padded boxes meet before the bodies do.
        for (const auto& [accuracy, cause] :
             {std::pair(Accuracy::Plain, "too small and close"), {Accuracy::Auto, "one spot"}}) {
            scene.world.accuracy = accuracy;
            Rig rig(scene);
            QVERIFY(!Engine(scene).crowding());
            std::optional<Halt> halt;
            while (!halt && rig.player.step() < 5)
                halt = rig.player.advance();
            QVERIFY(halt && toQt(halt->reason).contains(cause) && halt->bodies.size() > 500);
        }
    }

    void jointsBetweenBodiesWithoutMassDoNoHarm() {
        Scene scene = everyJointScene();
        for (Body body : Table<Body>(scene.bodies)) {
            body.type = BodyType::Kinematic;
            scene.bodies.put(body);
        }
        for (const bool limited : {true, false}) {
            for (Joint joint : Table<Joint>(scene.joints)) {
                joint.enableLimit &= limited;
                scene.joints.put(joint);
            }
            QVERIFY(Rig(scene).run(3));
        }
    }

    void settingsThatDoNothingAreWarnedOf() {
        Scene scene;
        const BodyId sleeper =
            scene.bodies.add({.start = {.linearVelocity = {1, 0}, .awake = false}, .shapes = {Shape::circle(1)}});
        const BodyId heavy = scene.bodies.add({.start = {.angle = 2e4F}, .shapes = {Shape::circle(11)}});
        scene.joints.add(
            {.bodyB = sleeper, .anchorA = {1, 0}, .enableMotor = true, .motorSpeed = 1, .maxMotorTorque = 0});
        scene.joints.add({.type = JointType::Pulley, .bodyA = sleeper, .bodyB = heavy, .lengthA = 0, .lengthB = 1});
        scene.bodies.add(bodyAt({50, 0}, Shape::circle(1)));
        scene.bodies.add(bodyAt({50, 20}, Shape::circle(11)));
        QString all;
        for (const Warning& warning : warningsOf(scene))
            all += toQt(warning.problem.cause);
        for (const char* text :
             {"starts asleep", "10,000 radians", "torque is 0", "shorter than 5 cm", "ratio of 121:1", "10 cm apart"})
            QVERIFY2(all.contains(text), text);
    }

    /// Whatever validation lets through either runs or halts.
    void extremeValuesNeverEndTheProgram() {
        std::mt19937 random(5);
        int halts = 0;
        for (int trial = 0; trial < 150; ++trial) {
            Scene scene = everyJointScene();
            scene.world.accuracy = trial % 3 == 0 ? Accuracy::Auto : Accuracy::Plain;
            Rig rig(scene);
            const auto strain = [&]<class Item>(Draft& draft, Item& item) {
                const Property<Item>& property = propertiesOf<Item>()[random() % propertiesOf<Item>().size()];
                const auto extreme = [&] {
                    return float(std::array{property.minimum, property.maximum, property.smallest}[random() % 3]);
                };
                if (property.kind == ValueKind::Number || property.kind == ValueKind::Vector)
                    setOrRefuse(draft, item, property,
                                property.kind == ValueKind::Number ? Value(extreme())
                                                                   : Value(Vec2{extreme(), extreme()}));
            };
            for (int i = 0; i < 6; ++i) {
                const BodyId id{std::uint32_t(1 + random() % 16)};
                rig.edit([&](Draft& draft) { draft.change(id, [&](Body& body) { strain(draft, body); }); });
                rig.edit([&](Draft& draft) { draft.change(id, [&](Body& body) { strain(draft, body.shapes[0]); }); });
                rig.edit([&](Draft& draft) {
                    draft.change(JointId(1 + random() % 9), [&](Joint& joint) { strain(draft, joint); });
                });
                halts += !rig.run(8);
            }
            for (const Motion& motion : rig.player.state()->motions) {
                for (const Problem& problem : problemsOf(motion))
                    QFAIL(qPrintable(QString("trial %1, %2").arg(trial).arg(toQt(problem.text()))));
            }
        }
        QVERIFY(halts > 0);
    }
};

TOPPLE_TEST(LiveEditTest)
#include "live_edit_test.moc"
