#include "io/formats/registry.h"
#include "model/core/text.h"
#include "model/physics/box2d/library.h"
#include "model/run/capture_sections.h"
#include "model/run/digest.h"
#include "model/systems/standard_systems.h"
#include "model/workspace/qt_text.h"
#include "tests/support/heap.h"
#include "tests/support/paths.h"
#include "tests/support/registry.h"
#include "tests/support/rig.h"
#include "tests/support/scenes.h"

#include <QScopeGuard>
#include <QTest>

#include <box2d/b2_common.h>

using namespace topple;
using namespace topple::test;

/// What happens at the edges of the world, of memory and of the engine.
class LimitsTest : public QObject {
    Q_OBJECT

    static Scene cometScene() {
        Scene scene = collapsingPile(3);
        scene.bodies.add({.name = "comet", .start = {{999'900, 0}, 0, {60, 0}}, .shapes = {Shape::circle(1)}});
        scene.bodies.add({.name = "tail", .start = {{999'890, 0}, 0, {60, 0}}, .shapes = {Shape::circle(1)}});
        scene.joints.add({.type = JointType::Distance, .bodyA = kComet, .bodyB = BodyId{6}, .length = 10});
        return scene;
    }

    static Scene gridOfCircles(int count) {
        Scene scene{.world = {.gravity = {}, .allowSleep = false}};
        for (int i = 0; i < count; ++i) {
            const auto [row, column] = std::div(i, 100);
            scene.bodies.add(bodyAt({float(column), float(row)}, Shape::circle(0.2F)));
        }
        return scene;
    }

    static inline int massesWorkedOut = 0;
    static MassData countedMassOf(const Body& body) {
        ++massesWorkedOut;
        return massOf(body);
    }

    static constexpr BodyId kComet{5};

private Q_SLOTS:
    void lostBodyLeavesTheRunWithOneNotice() {
        Rig rig(cometScene());
        QVERIFY(rig.run(100) && rig.player.state()->motionOf(kComet));
        QVERIFY(rig.run(1));
        QCOMPARE(lossNotice(rig.player.present().justLost(), rig.player.design()),
                 "body 5 \"comet\" passed the edge of the world, 1,000 km out, and left the run");
        const auto state = rig.player.state();
        QVERIFY(!state->motionOf(kComet) && state->scene.joints.empty() && rig.document.scene() == cometScene());
        QCOMPARE(state->lastMotionOf(kComet)->position.x, kWorldLimit);

        rig.edit([](Draft& draft) { draft.setAsStart(); });
        QVERIFY(rig.document.scene().startOf(kComet) == cometScene().startOf(kComet));
        QVERIFY(rig.run(1) && rig.player.present().justLost().empty() && !rig.player.state()->motionOf(kComet));
        rig.player.seek(100);
        QVERIFY(rig.player.state()->motionOf(kComet) && rig.run(1) && rig.player.present().justLost().empty());
    }

    void lostBodyStaysLostInAFileAndReturnsWhenItIsPlaced() {
        Rig rig(cometScene());
        rig.run(105);
        const SceneFile file = readScene(rig.save()).file;
        Player resumed;
        QCOMPARE(resumed.open(file.design, file.moment), "");
        QVERIFY(!resumed.state()->motionOf(kComet));
        for (int step = 0; step < 50; ++step)
            QVERIFY(rig.run(1) && !resumed.advance() && toQt(motionHash(*resumed.state())) == rig.hash());
        QCOMPARE(resumed.state()->lost->size(), 2U);

        rig.edit([](Draft& draft) { draft.setMotion(kComet, {.x = 7}); });
        QVERIFY(rig.motion(5).position == (Vec2{7, 0}) && rig.run(10));
    }

    void wheelTurnsForHours() {
        Engine engine(readSceneFile(sourcePath("tests/fixtures/cases/long-spin.topple.json")).file.design);
        for (int step = 0; step < 1'300'000; ++step)
            QVERIFY(!engine.step());
        QCOMPARE(engine.motionOf(0).angularVelocity, 50.0F);
    }

    void droppedTurnsTearNoJoint() {
        Scene scene;
        scene.world.gravity = {};
        const auto addWheel = [&](float x, float angle, float spin) {
            return scene.bodies.add({.start = {{x, 0}, angle, {}, spin}, .shapes = {Shape::circle(1)}});
        };
        const BodyId wheel = addWheel(0, kWorldLimit - 4, 30);
        const BodyId welded = addWheel(0, kWorldLimit - 14, 30);
        const BodyId geared = addWheel(5, 0, -30);
        scene.joints.add({.bodyB = wheel});
        scene.joints.add({.bodyB = geared, .anchorA = {5, 0}});
        scene.joints.add({.type = JointType::Weld, .bodyA = wheel, .bodyB = welded, .referenceAngle = -10});
        scene.joints.add({.type = JointType::Gear, .joint1 = JointId{1}, .joint2 = JointId{2}});
        Rig rig(scene);
        QVERIFY(rig.run(60));
        QVERIFY(std::abs(rig.motion(1).angle) < 40);
        QVERIFY(std::abs(rig.motion(2).angle - rig.motion(1).angle + 10) < 0.01F);
        QVERIFY(std::abs(rig.motion(3).angle + 30) < 0.2F && std::abs(rig.motion(3).angularVelocity + 30) < 0.01F);
    }

    void blowUpHaltsAtTheLastGoodStep() {
        Rig rig(explodingScene());
        QVERIFY(!rig.run(200));
        QCOMPARE(rig.player.step(), 1);
        const auto halt = rig.player.advance();
        QVERIFY(toQt(halt->reason).contains("body 3 ran away") && halt->bodies == std::vector{BodyId{3}});
    }

    void failedAssertionOfBox2dHaltsTheRun() {
        Rig rig(collapsingPile(1));
        rig.run(10);
        Moment moment = rig.player.moment();
        // The sign of the last step's rate, with which contacts start from negative impulses.
        Bytes& state = moment.engine->state;
        state[state.size() - 2] = char(state[state.size() - 2] ^ 0x80);
        moment.engine->digest = momentDigest(rig.document.scene(), moment, state);
        Player player;
        QCOMPARE(player.open(rig.document.scene(), moment), "");
        const std::optional<Halt> halt = player.advance();
        QVERIFY(halt && player.step() == 10);
        QVERIFY2(toQt(halt->reason).contains("its check \"a.x >= 0.0f && a.y >= 0.0f\" failed"),
                 qPrintable(toQt(halt->reason)));
        player.reset();
        QVERIFY(!player.advance());
    }

    void libraryMustMatchItsHeaders() {
        QCOMPARE(box2dMismatch(), "");
        const auto restore = qScopeGuard([real = b2_version] { b2_version = real; });
        QSet<bool> accepted;
        for (const auto& [revision, release] : {std::pair{0, "2.4.1"}, std::pair{1, "2.4.2"}}) {
            b2_version = {2, 4, revision};
            QCOMPARE(captureVersion(Run(Scene{.world = {.accuracy = Accuracy::Plain}}, standardSystems()).capture()),
                     fmt::format("box2d-{}/2", release));
            accepted << box2dMismatch().empty();
        }
        QCOMPARE(accepted.size(), 2);
        b2_version = {2, 3, 1};
        QVERIFY(toQt(box2dMismatch()).contains("the library that was loaded is 2.3.1"));
    }

    void undoKeepsWithinItsMemory() {
        Document document;
        document.open(gridOfCircles(10'000));
        const double before = heapInUse();
        constexpr int kNudges = 90;
        for (int nudge = 0; nudge < kNudges; ++nudge) {
            Draft draft(document.scene(), nullptr);
            for (const Body& body : document.scene().bodies)
                draft.setMotion(body.id, {.x = body.start.position.x + 1});
            QVERIFY(!document.commit("Nudge", std::move(draft)));
        }
        QCOMPARE_LE(heapInUse() - before, double(kUndoMemoryCap) / 0x1p20);
        int kept = 0;
        for (; document.canUndo(); ++kept)
            document.undo();
        QCOMPARE_GE(kept, 40);
        QCOMPARE(document.scene().startOf(BodyId{1}).position.x, float(kNudges - kept));
        QVERIFY(document.isModified());
    }

    void timelineKeepsWithinItsMemoryUnderAHeldKey_data() {
        QTest::addColumn<int>("editsPerStep");
        QTest::newRow("running") << 1;
        QTest::newRow("running slowly") << 25;
        QTest::newRow("paused") << 1000;
    }

    void timelineKeepsWithinItsMemoryUnderAHeldKey() {
        QFETCH(int, editsPerStep);
        constexpr double kCap = 8;
        const Scene scene = gridOfCircles(2000);
        Player player;
        player.setMemoryCap(std::size_t(kCap * 0x1p20));
        player.open(scene);
        player.advance();
        const double before = heapInUse();
        for (int nudge = 1; nudge <= 300; ++nudge) {
            Edit edit{scene, {}};
            for (const Body& body : scene.bodies)
                edit.motions.push_back({body.id, {.x = body.start.position.x + 0.001F * float(nudge)}});
            player.apply(edit);
            if (nudge % editsPerStep == 0)
                player.advance();
            QCOMPARE_LE(heapInUse() - before, kCap + 1);
        }
        const Moment end = player.moment();
        QVERIFY(player.present().firstStep() < player.lastStep());
        player.seek(0);
        while (player.step() < end.step)
            player.advance();
        QVERIFY(player.moment() == end);
    }

    void editWorksOutOnlyTheMassesThatItChanges() {
        Scene scene = gridOfCircles(500);
        BodyCache<MassData, countedMassOf> cache;
        cache.of(scene.bodies);
        Draft draft(scene, nullptr);
        draft.change(BodyId{7}, [](Body& body) { body.mass = 3; });
        draft.remove({BodyId{8}});
        draft.add(bodyAt({}, Shape::box(2, 2)));
        for (const Scene& version : {draft.scene, scene})
            QVERIFY(*cache.of(version.bodies) == *MassCache().of(version.bodies));
        QCOMPARE(massesWorkedOut, 504);
    }
};

TOPPLE_TEST(LimitsTest)
#include "limits_test.moc"
