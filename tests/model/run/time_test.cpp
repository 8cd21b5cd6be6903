#include "model/run/digest.h"
#include "model/workspace/qt_text.h"
#include "tests/support/random_run.h"
#include "tests/support/registry.h"
#include "tests/support/scenes.h"

#include <QTest>

using namespace topple;
using namespace topple::test;

class TimeTest : public QObject {
    Q_OBJECT

    static void setFriction(Rig& rig, float friction, Gesture gesture = Gesture::None) {
        rig.edit(
            [&](Draft& draft) { draft.change(BodyId{2}, [&](Body& body) { body.shapes[0].friction = friction; }); },
            gesture);
    }

private Q_SLOTS:
    void replayGivesTheSameHash() {
        Rig rig(collapsingPile());
        rig.run(420);
        const QString hash = rig.hash();
        rig.player.seek(120);
        QVERIFY(rig.player.step() == 120 && rig.player.lastStep() == 420 && rig.hash() != hash);
        rig.run(300);
        QCOMPARE(rig.hash(), hash);
    }

    void deleteAndUndoAtTheStartLeavesNoTrace() {
        Scene scene = collapsingPile(9);
        scene.joints.add({.type = JointType::Distance, .bodyA = BodyId{3}, .bodyB = BodyId{4}});
        Rig fresh(scene);
        Rig rig(scene);
        rig.edit([](Draft& draft) { draft.remove({BodyId{3}}); });
        QVERIFY(rig.document.scene().joints.empty());
        rig.document.undo();
        QVERIFY(rig.document.scene() == scene && !rig.document.isModified());
        QVERIFY(fresh.run(300) && rig.run(300));
        QCOMPARE(rig.save(), fresh.save());
    }

    void motionBelongsToTheMomentAfterStepZero() {
        const Scene scene = collapsingPile(3);
        Rig rig(scene);
        rig.run(10);
        QVERIFY(!rig.document.isModified());
        const Motion before = rig.motion(4);
        rig.edit([](Draft& draft) { draft.setMotion(BodyId{4}, {.x = 9}); });
        QVERIFY(rig.motion(4).position == (Vec2{9, before.position.y}));
        QVERIFY(rig.document.scene() == scene && rig.document.isModified());
        rig.run(5);
        rig.document.undo();
        QVERIFY(rig.motion(4).position.x == before.position.x && rig.player.step() == 15);
        rig.edit([](Draft& draft) { draft.setAsStart(); });
        const Motion present = rig.motion(4);
        rig.player.reset();
        QVERIFY(rig.motion(4) == present);
    }

    void deletedBodyReturnsWhereItVanished() {
        Rig rig(collapsingPile());
        rig.run(100);
        const Motion last = rig.motion(30);
        rig.edit([](Draft& draft) { draft.remove({BodyId{30}}); });
        rig.run(20);
        rig.document.undo();
        QVERIFY(rig.motion(30) == last);
    }

    void jointMadeMidRunStillFitsAfterReset() {
        Rig rig(collapsingPile());
        rig.run(100);
        const Vec2 where = rig.motion(30).position;
        rig.edit([&](Draft& draft) { draft.add(Joint{.bodyB = BodyId{30}, .anchorA = where}); });
        rig.player.reset();
        QVERIFY(rig.motion(30).position == where);
        QVERIFY(rig.document.canUndo());
    }

    void gestureIsOneUndoStep() {
        Rig rig(collapsingPile(2));
        const Gesture gesture = newGesture();
        for (const float friction : {0.4F, 0.5F, 0.6F})
            setFriction(rig, friction, gesture);
        rig.document.undo();
        QVERIFY(!rig.document.canUndo() && !rig.document.isModified());
        rig.document.redo();
        QCOMPARE(rig.document.scene().bodies.find(BodyId{2})->shapes[0].friction, 0.6F);
        const Gesture abandoned = newGesture();
        setFriction(rig, 0.9F, abandoned);
        rig.document.cancel(abandoned);
        QVERIFY(rig.player.design().bodies.find(BodyId{2})->shapes[0].friction == 0.6F && !rig.document.canRedo());
    }

    void branchKeepsLaterDesignEditsAndLeavesAGhost() {
        Rig rig(collapsingPile());
        rig.run(100);
        setFriction(rig, 0.9F);
        rig.run(50);
        const QString oldEnd = rig.hash();
        rig.player.seek(40);
        const auto frictionShown = [&] { return rig.player.state()->scene.bodies.find(BodyId{2})->shapes[0].friction; };
        QCOMPARE(frictionShown(), 0.3F);
        QCOMPARE(rig.player.present().timeline().marks()->front().first, 100);

        rig.player.apply(Grab{kLocalHand, BodyId{20}, {}});
        QVERIFY(rig.player.lastStep() == 40 && frictionShown() == 0.9F);
        rig.run(110);
        QVERIFY(rig.hash() != oldEnd);
        while (rig.player.advanceGhost()) {
        }
        QCOMPARE(toQt(motionHash(*rig.player.ghost())), oldEnd);
    }

    void randomBranchesReplayExactly() {
        for (unsigned seed = 0; seed < 12; ++seed) {
            Randomizer random(seed);
            Rig rig(random.scene());
            for (int round = 0; round < 25; ++round) {
                if (random.chance(30))
                    rig.player.seek(random.below(rig.player.lastStep() + 1));
                random.act(rig);
                rig.run(random.below(25));
            }
            rig.player.seek(rig.player.lastStep());
            while (rig.player.fillIn()) {
            } // As the simulation does, for the tracers that were added on the way.
            const QByteArray end = rig.save();
            const WorldState& state = *rig.player.state();
            for (const Body& body : state.scene.bodies)
                QCOMPARE(rig.document.scene().bodies.contains(body.id), state.templateOf(body.id) == kWorld);
            for (Body body : rig.document.scene().bodies) {
                const Body* inRun = state.scene.bodies.find(body.id);
                QCOMPARE(!inRun, state.lost && state.lost->contains(body.id));
                if (!inRun)
                    continue;
                QCOMPARE(inRun->shapes.size(), body.shapes.size());
                for (std::size_t i = 0; i < body.shapes.size() && !ofKind<Script>(state.scene).empty(); ++i)
                    body.shapes[i].friction = inRun->shapes[i].friction; // All that the scripts set of a body.
                QVERIFY(*inRun == body);
            }
            rig.player.seek(0);
            rig.run(rig.player.lastStep());
            QVERIFY2(rig.save() == end, qPrintable(QString::number(seed)));
        }
    }

    void memoryCapThinsOldKeyframesAndKeepsTheWholeRun() {
        constexpr std::size_t kCap = 400'000;
        Rig rig(tumblerScene(60));
        rig.player.setMemoryCap(kCap);
        rig.run(333);
        const QString early = rig.hash();
        rig.run(1667);
        const Timeline& timeline = rig.player.present().timeline();
        QVERIFY(timeline.bytes() <= kCap && timeline.firstStep() == 0);
        const auto gapBefore = [&](std::int64_t step) {
            const std::int64_t keyframe = timeline.keyframeAtOrBefore(step).step;
            return keyframe - timeline.keyframeAtOrBefore(keyframe - 1).step;
        };
        QCOMPARE(gapBefore(2000), 20);
        QVERIFY(gapBefore(1200) > gapBefore(1800) && gapBefore(400) > 100);
        rig.player.seek(333);
        QCOMPARE(rig.hash(), early);
    }

    void restingSceneKeepsItsStateObjectAndItsBits() {
        Rig rig(collapsingPile(2));
        rig.run(200);
        const auto state = rig.player.state();
        rig.run(1000);
        QVERIFY(rig.player.state() == state);
        const QByteArray skipped = rig.save();
        rig.player.seek(0);
        rig.player.seek(1200);
        QCOMPARE(rig.save(), skipped);
    }

    void plotsFollowBranches() {
        Scene scene = collapsingPile(3);
        scene.view.plots = {{{BodyId{4}, "position.y"}}};
        Rig rig(scene);
        rig.run(50);
        rig.player.seek(20);
        QCOMPARE(rig.player.recording().read(scene.view.plots.front(), 0, 99).values.size(), 51U);
        rig.edit([](Draft& draft) { draft.setMotion(BodyId{4}, {.y = 7}); });
        const std::vector<float> values = rig.player.recording().read(scene.view.plots.front(), 0, 99).values;
        QVERIFY(values.size() == 21 && values.back() == 7 && values.front() == scene.startOf(BodyId{4}).position.y);
    }

    void restoredBodyReturnsWhereItVanishedOnEveryBranch() {
        Rig rig(collapsingPile());
        const auto deleteAndRestore = [&] {
            rig.run(50);
            const Motion last = rig.motion(30);
            rig.edit([](Draft& draft) { draft.remove({BodyId{30}}); });
            rig.run(20);
            rig.document.undo();
            return last;
        };
        const Motion first = deleteAndRestore();
        QVERIFY(deleteAndRestore() != first && first != rig.document.scene().startOf(BodyId{30}));
        rig.player.seek(60);
        QVERIFY(sceneAt(rig.document.scene(), rig.player.moment()).startOf(BodyId{30}) == first);
        rig.player.apply(Grab{kLocalHand, BodyId{2}, {}});
        QVERIFY(rig.motion(30) == first);
    }
};

TOPPLE_TEST(TimeTest)
#include "time_test.moc"
